import pytest

from contests.results.pars import pieces_in
from contests.rules.warm_up import Piece, par
from engine import Replay, rules_for
from tests.support.strategy import well_played

FALL = rules_for("fall")
OWN = Piece(milliseconds=2000, drop_points=30, rows=0, slipped=False)
ROW, SLIP = OWN._replace(rows=1), OWN._replace(slipped=True)
READING = Piece(milliseconds=20_000, drop_points=0, rows=0, slipped=True)
GUIDED = OWN._replace(milliseconds=9000, drop_points=16, slipped=True)


def test_a_tidy_player_gets_their_drops_and_nearly_every_row_at_its_level():
    rows = 10 * 50 + 5.2 * 100
    assert par([OWN] * 12, FALL, 40, None) == round(40 * 30 + 1.15 * rows)


def test_each_slip_lowers_it_until_no_row_is_expected_and_the_well_fills():
    pars = [par([OWN] * (13 - slips) + [SLIP] * slips, FALL, 40, None) for slips in range(5)]
    assert pars[:4] == sorted(set(pars), reverse=True)
    assert pars[3:] == [30 * 30] * 2


def test_a_time_limit_goes_by_their_pace_and_the_nearer_limit_holds():
    assert par([OWN] * 12, FALL, None, 1) == par([OWN] * 12, FALL, 30, None)
    assert par([OWN] * 12, FALL, 20, 1) == par([OWN] * 12, FALL, 20, None)
    assert par([OWN] * 12, FALL, None, None) == par([OWN] * 12, FALL, None, 5)


@pytest.mark.parametrize("limits", [(40, None), (None, 1)])
def test_the_time_spent_on_the_lesson_does_not_lower_it(limits):
    lesson = [READING, READING, GUIDED, GUIDED, GUIDED._replace(rows=1)]
    without = [OWN] * 4 + [ROW] + [OWN] * 7
    assert par(lesson + [OWN] * 7, FALL, *limits) == par(without, FALL, *limits)


def test_nor_do_the_places_that_it_chose_raise_it():
    own = [OWN] * 6 + [SLIP]
    assert par([OWN] * 4 + [ROW] + own, FALL, 40, None) == par([OWN, *own], FALL, 40, None)


def test_someone_who_never_drops_is_expected_to_score_by_rows_alone():
    waiting = OWN._replace(drop_points=0)
    assert par([waiting] * 12, FALL, 40, None) == par([OWN] * 12, FALL, 40, None) - 40 * 30


def test_three_pieces_tell_nothing_and_instant_ones_do_not_divide_by_zero():
    assert par([OWN] * 3, FALL, 40, None) is None
    assert par([OWN._replace(milliseconds=0)] * 4, FALL, None, 1) > 0


def test_pieces_are_read_from_a_replay():
    replay = well_played(pieces=12)
    pieces, game = pieces_in(replay), replay.run()
    assert (len(pieces), sum(each.rows for each in pieces)) == (12, game.lines)
    assert sum(each.milliseconds for each in pieces) == game.time
    heap = pieces_in(Replay(FALL, "bot", [(n, "hard_drop") for n in range(6)], 6))
    assert sum(each.slipped for each in heap) > sum(each.slipped for each in pieces)
