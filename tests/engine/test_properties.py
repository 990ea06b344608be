import json
import random

from hypothesis import given
from hypothesis import strategies as st

from engine import Game, Replay, rules_for
from engine.game import ACTIONS
from engine.rules import VARIANTS
from tests.engine.positions import cells
from tests.support.strategy import plan

every_rules = st.sampled_from(
    [
        rules_for(game, speed, steady)
        for game, variant in VARIANTS.items()
        for speed in variant.speeds
        for steady in {False, variant.may_be_steady}
    ]
)
games = st.builds(Game, every_rules, st.text(max_size=8))
randoms = st.integers().map(random.Random)
FIDDLES = ["left", "right", "rotate_cw", "rotate_ccw"]


def lively_play(game, chance, count=400):
    """Mashing mixed with good moves, so that rows clear as well as pile up."""
    while count > 0 and not game.over:
        good = chance.random() < 0.5
        actions = plan(game.board, game.active) if good else chance.choices(ACTIONS, k=3)
        for action in actions:
            count -= 1
            yield game.time + chance.choice([0, 0, 20, 100, 499, 500, 700]), action


@given(games, randoms)
def test_the_piece_never_overlaps_and_no_cell_is_made_or_lost(game, chance):
    for time, action in lively_play(game, chance):
        game.apply(time, action)
        rows = game.snapshot()["rows"]
        assert sum(10 - row.count(".") for row in rows) == 4 * game.placed - 10 * game.lines
        if not game.over:
            assert all(0 <= x < 10 and y >= -4 and rows[y + 4][x] == "." for x, y in cells(game))


@given(games, randoms)
def test_every_piece_locks_in_bounded_time_however_it_is_fiddled(game, chance):
    for time, action in lively_play(game, chance, 60):
        game.apply(time, action)
    variant, interval = game.rules.variant, game.rules.interval(game.level)
    # A fall and a lock delay for each row, and the same for each adjustment, which may kick up.
    deadline = game.time + (24 + variant.adjustments) * (interval + variant.lock_delay)
    placed = game.placed
    while game.placed == placed and not game.over:
        assert game.time < deadline
        game.apply(game.time + chance.choice([10, 100, 499]), chance.choice(FIDDLES))


@given(games, randoms)
def test_a_snapshot_restored_at_every_step_changes_nothing(game, chance):
    twin = Game(game.rules, game.seed)
    for time, action in lively_play(game, chance, 150):
        twin = Game.restore(json.loads(json.dumps(twin.snapshot())))
        game.apply(time, action)
        twin.apply(time, action)
        assert (twin.snapshot(), twin.result()) == (game.snapshot(), game.result())


@given(games, randoms)
def test_how_often_the_clock_is_read_makes_no_difference(game, chance):
    events = []
    for time, action in lively_play(game, chance):
        game.advance(chance.randint(game.time, time))
        game.apply(time, action)
        events.append((time, action))
    assert Replay(game.rules, game.seed, events, events[-1][0]).run().snapshot() == game.snapshot()
