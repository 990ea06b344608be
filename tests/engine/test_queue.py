from hashlib import sha256
from itertools import pairwise

import pytest

from engine.bag import Queue
from tests.engine.positions import do, position


def dealt(seed, count):
    queue = Queue(seed)
    return [queue.deal() for _ in range(count)]


def test_each_seven_pieces_hold_every_shape_once():
    pieces = dealt("seed", 700)
    assert {"".join(sorted(pieces[n : n + 7])) for n in range(0, 700, 7)} == {"IJLOSTZ"}


def test_at_most_twelve_pieces_come_between_two_bars():
    bars = [n for n, shape in enumerate(dealt("seed", 7000)) if shape == "I"]
    assert max(second - first - 1 for first, second in pairwise(bars)) == 12


def test_a_bag_is_sorted_by_the_digest_of_seed_number_and_letter():
    digests = [sha256(f"é:1:{shape}".encode()).digest() for shape in dealt("é", 14)[7:]]
    assert digests == sorted(digests)


@pytest.mark.parametrize("start", range(15))
def test_the_preview_is_the_next_three_from_any_point(start):
    assert Queue("seed", start).preview() == dealt("seed", start + 3)[start:]


def test_holding_with_an_empty_slot_brings_on_the_next_piece():
    game = position(piece="T")
    first, *others = game.next
    do(game, "hold")
    assert (game.hold, game.active["shape"], game.next[:2]) == ("T", first, others)


def test_holding_with_a_full_slot_swaps_and_leaves_the_queue_alone():
    game = position(piece="T", at=(0, 9), turn=2, hold="I")
    queue = game.next
    do(game, "hold")
    assert (game.hold, game.next) == ("T", queue)
    assert game.active == {"shape": "I", "x": 3, "y": -1, "turn": 0}


def test_hold_works_once_until_a_piece_locks_and_then_as_often_as_you_like():
    game = position()
    for _ in range(5):
        held = game.active["shape"]
        assert do(game, "hold", "hold").hold == held
        assert not game.can_hold
        assert do(game, "hard_drop").can_hold
