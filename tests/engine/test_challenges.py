import json
from hashlib import sha256
from random import Random

import pytest

from engine import Game, Replay, ReplayError, rules_for
from engine.challenges import CHALLENGES, FOR_A_FINISHED_WELL, FOR_ANY_PIECE, LONGEST_MS
from engine.game import PLAYER_ACTIONS
from engine.rules import VARIANTS
from engine.well import height_of
from games.challenges import CARDS
from games.review.demo import demo_frames
from games.review.ledger import ledger
from tests.support.strategy import plan, well_played

each_challenge = pytest.mark.parametrize("key", CHALLENGES)
SPEEDS = [(game, speed) for game in ["fall", "drop"] for speed in VARIANTS[game].speeds]


def position(key, rows, shape, marks=(), **fields):
    """A challenge with that well, and that shape just come on."""
    game = Game(rules_for("drop", challenge=key), "s")
    rows = ["." * 10] * (24 - len(rows)) + rows
    changes = {"rows": rows, "shape": shape, "marks": marks, "x": 4 if shape == "O" else 3, "y": 0}
    return Game.restore(game.snapshot() | changes | fields)


def dropped(game, *actions):
    for action in [*actions, "hard_drop"]:
        game.apply(game.time, action)
    return game


def test_each_has_its_words():
    assert CARDS.keys() == CHALLENGES.keys()


@each_challenge
def test_a_well_has_room_to_play_no_full_row_and_its_marks_in_the_open(key):
    for seed in range(60):
        game = Game(rules_for("fall", challenge=key), str(seed))
        assert 6 <= height_of(game.board) <= 10
        assert all("." in row for row in game.board)
        assert all(game.board[y][x] == "." for x, y in game.marks)
        assert bool(game.marks) == (key == "picture")


@each_challenge
@pytest.mark.parametrize(("name", "speed"), SPEEDS)
def test_any_piece_counts_and_steering_the_first_counts_for_more(key, name, speed):
    for seed in range(8):
        idle = Game(rules_for(name, speed, challenge=key), str(seed))
        steered = Game(idle.rules, idle.seed)
        idle.advance(30_000)
        assert idle.score >= FOR_ANY_PIECE * idle.placed > 0
        dropped(steered, *plan(steered.board, steered.active, steered.marks)[:-1])
        assert steered.goal_points > FOR_ANY_PIECE or key in {"dig", "tidy"}


def test_tidy_pays_only_for_a_piece_that_covers_no_gap():
    assert dropped(position("tidy", ["XXXXXXXXX."], "O")).score == FOR_ANY_PIECE + 50
    assert dropped(position("tidy", ["XXXX.XXXXX"], "O")).score == FOR_ANY_PIECE


def test_dig_pays_double_for_rubble_and_a_cleared_well_is_replaced():
    rubble, own, deeper = "XXXX..XXXX", "IIII..IIII", ".XXXXXXXXX"
    game = dropped(position("dig", [own, rubble, deeper], "O"))
    assert (game.score, game.wells) == (FOR_ANY_PIECE + 2 * 5 + 100 + 50, 0)
    game = dropped(position("dig", [rubble], "O"))
    assert game.score == FOR_ANY_PIECE + 2 * 5 + 100 + FOR_A_FINISHED_WELL
    assert (game.wells, height_of(game.board), game.lines) == (1, 8, 1)


def test_landslide_pays_more_for_row_after_row():
    rows = ["XXXX..XXXX"] * 3
    paid = [dropped(position("landslide", rows, "O", combo=n)).score for n in range(4)]
    assert paid == [FOR_ANY_PIECE + 4 * 5 + 100 * run for run in (1, 2, 3, 3)]


def test_a_mark_pays_once_and_a_picture_is_over_when_none_is_left_in_the_open():
    square = [[4, 18], [5, 18], [4, 19], [5, 19]]
    game = dropped(position("picture", [], "O", [*square, [0, 19]]))
    assert (game.score, game.marks) == (FOR_ANY_PIECE + 70, ((0, 19),))
    game = dropped(position("picture", ["....X....."], "O", [[5, 19], [5, 18]]))
    assert (game.score, game.wells) == (FOR_ANY_PIECE + 5, 1)
    assert len(game.marks) >= 16
    whole = dropped(position("picture", [], "O", square))
    assert whole.score == FOR_ANY_PIECE + 70 + FOR_A_FINISHED_WELL


def test_a_goal_pays_double_after_twenty_pieces():
    game = dropped(position("tidy", ["XXXXXXXXX."], "O", placed=20))
    assert game.score == FOR_ANY_PIECE + 2 * 50


def test_the_race_has_the_games_own_points():
    game = dropped(position("race", ["IIII..IIII"], "O"))
    assert game.score == 2 * 18 + 100 + FOR_ANY_PIECE


def test_one_shape_deals_one_shape_which_the_seed_chooses():
    dealt = set()
    for seed in range(30):
        replay = well_played(seed=str(seed), pieces=9, challenge="one_shape")
        (shape,) = {entry.shape for entry in ledger(replay)} | set(replay.run().next)
        dealt.add(shape)
    assert dealt == set("IJLO")


@each_challenge
def test_a_snapshot_or_a_replay_from_any_moment_gives_the_same_game(key):
    chance = Random(key)
    game = twin = Game(rules_for("fall", challenge=key), "any")
    events = []
    while game.time < LONGEST_MS - 2000 and not game.over:
        good = plan(game.board, game.active, game.marks)
        twin = Game.restore(json.loads(json.dumps(game.snapshot())))
        for action in good if chance.random() < 0.95 else chance.choices(PLAYER_ACTIONS, k=3):
            events.append((game.time + 100, action))
            game.apply(*events[-1])
            twin.apply(*events[-1])
        assert twin.snapshot() == game.snapshot()
    replay = Replay.from_json(json.dumps(Replay(game.rules, "any", events, game.time).to_dict()))
    assert replay.run().result() == game.result()
    assert (game.result()["challenge"], game.result()["figure"]) == (key, game.score)
    entries = ledger(replay)
    assert sum(e.drop_points + e.clear_points + e.goal_points for e in entries) == game.score
    assert min(entry.drop_points for entry in entries) >= 0
    assert any(entry.drop_points for entry in entries) == (key in {"together", "race"})


def test_released_challenges_never_change():
    """Stored replays name them only by their keys."""
    results = [
        well_played(name, seed=seed, pieces=45, challenge=key).run().snapshot()
        for key in ["together", "dig", "tidy", "picture", "landslide", "dark", "one_shape", "race"]
        for name, seed in [("fall", "a"), ("fall", "b"), ("drop", "c"), ("drop", "d")]
    ]
    assert (
        sha256(json.dumps(results, sort_keys=True).encode()).hexdigest()[:16] == "9921f149270ea87d"
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"challenge": "digg"}, "unknown challenge 'digg'; the challenges are together, dig"),
        ({"challenge": ""}, '"challenge" is empty'),
        ({"challenge": ["dig"]}, '"challenge" must be text'),
        ({"challenge": None}, '"challenge" must be text'),
        ({"duration": 60_001}, "a challenge lasts at most 60000"),
    ],
)
def test_a_bad_challenge_in_a_replay_is_named(change, cause):
    with pytest.raises(ReplayError, match=cause):
        Replay.from_dict(well_played(pieces=1, challenge="dig").to_dict() | change)


@each_challenge
def test_a_demonstration_is_short_and_meets_its_goal(key):
    frames = demo_frames(rules_for("fall", challenge=key))
    whole = {name: value for frame in frames for name, value in frame.items()}
    assert whole["time"] < 8000
    assert whole["lines"] if key not in {"tidy", "picture"} else whole["score"] >= 200
