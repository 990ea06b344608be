import pytest

from engine import Game, RulesError, rules_for
from tests.engine.positions import clearing, do, position

FALL_INTERVALS = [1100, 935, 795, 676, 574, 488, 415, 353, 300, 255, 217, 184, 156, 133, 113]


def time_per_row(game):
    start, y = game.time, game.active["y"]
    game.advance(game.due - 1)
    assert game.active["y"] == y
    game.advance(game.due)
    assert game.active["y"] == y + 1
    return game.time - start


@pytest.mark.parametrize(("level", "interval"), list(enumerate(FALL_INTERVALS, start=1)))
def test_block_fall_takes_its_stated_time_for_a_row_at_each_level(level, interval):
    game = position(lines=10 * (level - 1))
    assert (game.level, time_per_row(game)) == (level, interval)


@pytest.mark.parametrize(
    ("speed", "lines", "level"),
    [
        *[("standard", 0, 1), ("standard", 9, 1), ("standard", 10, 2), ("standard", 999, 15)],
        *[("expert", 0, 6), ("expert", 10, 7), ("expert", 999, 15)],
        *[("relaxed", 0, 2), ("relaxed", 999, 2)],
        *[("slow", 0, 1), ("normal", 10, 2), ("fast", 999, 100)],
    ],
)
def test_the_level_follows_the_lines(speed, lines, level):
    game = "drop" if speed in {"slow", "normal", "fast"} else "fall"
    assert position(game=game, speed=speed, lines=lines).level == level


@pytest.mark.parametrize(
    ("game", "speed", "interval"),
    [
        *[("fall", None, 1100), ("fall", "relaxed", 935), ("fall", "expert", 488)],
        *[("drop", "slow", 1000), ("drop", None, 700), ("drop", "fast", 400)],
    ],
)
def test_the_first_piece_is_falling_from_the_start(game, speed, interval):
    assert time_per_row(Game(rules_for(game, speed), "seed")) == interval


@pytest.mark.parametrize(
    ("speed", "second", "least"), [("slow", 920, 600), ("normal", 644, 250), ("fast", 368, 100)]
)
def test_block_drop_quickens_a_little_each_level_up_to_a_limit(speed, second, least):
    assert time_per_row(position(game="drop", speed=speed, lines=10)) == second
    assert time_per_row(position(game="drop", speed=speed, lines=5000)) == least


def test_a_steady_speed_stays_the_same_while_the_points_rise():
    assert time_per_row(position(game="drop", steady=True, lines=90)) == 700
    assert do(clearing(1, game="drop", steady=True, lines=90), "hard_drop").score == 1000


@pytest.mark.parametrize(("game", "wait"), [("fall", 1100 + 200), ("drop", 700 + 400)])
def test_the_piece_after_a_clear_waits_for_it_but_can_be_steered(game, wait):
    played = do(clearing(1, game=game), "hard_drop")
    x = played.active["x"]
    assert do(played, "left").active["x"] == x - 1
    assert time_per_row(played) == wait


def test_a_soft_drop_starts_the_interval_again():
    game = position()
    game.apply(1000, "soft_drop")
    assert game.due == 2100


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("chess",), "unknown game 'chess'"),
        (("fall", "slow"), "relaxed, standard, expert"),
        (("fall", "expert", True), "no steady"),
    ],
)
def test_unknown_rules_are_refused_with_the_cause(arguments, cause):
    with pytest.raises(RulesError, match=cause):
        rules_for(*arguments)
