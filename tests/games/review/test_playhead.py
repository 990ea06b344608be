import random

import pytest

from engine import Game, Replay, rules_for
from games.review.figures import figures
from games.review.indexed_replay import WINDOW_MS, IndexedReplay
from games.review.ledger import ledger
from games.review.playhead import Playhead
from tests.support.strategy import plan, well_played


def until(replay, time):
    events = [event for event in replay.events if event[0] <= time]
    return Replay(replay.rules, replay.seed, events, time).run()


def test_it_shows_what_the_replay_would_at_any_time_in_any_order():
    replay, chance = well_played(pieces=120), random.Random(1)
    playhead, time = Playhead(IndexedReplay(replay)), 0
    edges = [WINDOW_MS - 1, WINDOW_MS, 0, replay.duration]
    for _ in range(200):
        time = chance.choice([time + 100, time + 100, chance.randrange(replay.duration), *edges])
        assert playhead.at_time(time).result() == until(replay, min(time, replay.duration)).result()
        assert playhead.has_run_out == (time >= replay.duration)


@pytest.mark.parametrize("gap", [0, 200])
def test_it_stops_at_a_piece_even_among_several_in_one_millisecond(gap):
    replay = well_played(pieces=60, gap=gap)
    totals = [0, *(entry.total for entry in ledger(replay))]
    playhead = Playhead(IndexedReplay(replay))
    for placed in [*range(61), 7, 55, 0]:
        game = playhead.at_piece(placed)
        assert (game.placed, game.score) == (placed, totals[placed])
    assert (playhead.at_piece(99).placed, playhead.has_run_out) == (60, True)


def test_a_step_or_a_jump_late_in_a_long_session_plays_no_more_inputs_than_an_early_one(
    monkeypatch,
):
    replay = well_played(speed="relaxed", seed="a", pieces=1000)
    playhead, applied, apply = Playhead(IndexedReplay(replay)), [], Game.apply
    monkeypatch.setattr(Game, "apply", lambda *event: applied.append(1) or apply(*event))
    playhead.at_time(replay.duration - 1000)
    assert 0 < len(applied) <= WINDOW_MS / 200
    applied.clear()
    playhead.at_time(replay.duration - 600)
    assert len(applied) == 2


def test_the_figures_agree_with_the_ledger():
    replay = well_played(pieces=80)
    found, entries = figures(replay), ledger(replay)
    assert found.clears == tuple(sum(e.rows == size for e in entries) for size in range(1, 5))
    assert (found.rows, found.pieces) == (replay.run().lines, 80)
    assert found.longest_combo == max(entry.combo for entry in entries) > 1
    assert found.best_clear == max(entry.clear_points for entry in entries)
    assert found.drop_points == sum(entry.drop_points for entry in entries)
    assert found.first_clear_at == next(entry.time for entry in entries if entry.rows)


def test_a_tall_stack_is_an_escape_only_once_it_has_come_down():
    game, events = Game(rules_for("fall"), "bot"), []

    def play(actions):
        for action in actions:
            game.apply(0, action)
            events.append((0, action))
        return 20 - game.board.count("." * 10)

    while (peak := play(["hard_drop"])) < 12:
        pass
    assert figures(Replay(game.rules, "bot", events, 0)).escape == 0
    while (height := play(plan(game.board, game.active))) > peak - 4:
        peak = max(peak, height)
        assert not game.over
    assert figures(Replay(game.rules, "bot", events, 0)).escape == peak
