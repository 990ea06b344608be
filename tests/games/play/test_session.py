"""The live round's clock and phases, without a socket."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Game, Replay, rules_for
from engine.game import PLAYER_ACTIONS
from games.play.log import EventLog
from games.play.phases import Phase, Reason
from games.play.session import Limits, LiveSession
from games.review.ledger import ledger
from tests.support.strategy import well_played


def started(game="fall", *, pinging=False, **options):
    live = LiveSession(Game(rules_for(game), "seed"), EventLog(), Phase.READY, **options)
    live.start(0)
    live.expects_pings = pinging
    return live


def press(live, now, action="left"):
    live.hear(now)
    live.act(live.game.placed, action)


def test_it_sleeps_until_the_next_fall_and_not_at_all_when_paused():
    live = started()
    assert live.wake_at() == 1100
    live.pause(300, Reason.PLAYER)
    assert live.wake_at() is None


def test_game_time_stands_still_through_a_pause_and_a_three_second_countdown():
    live = started()
    live.pause(400, Reason.PLAYER)
    live.resume(50_000)
    assert (live.phase, live.countdown_left(51_000), live.wake_at()) == ("countdown", 2000, 53_000)
    live.tick(52_999)
    assert (live.phase, live.game.time) == ("countdown", 400)
    live.tick(53_250)
    assert (live.phase, live.game.time) == ("playing", 650)


@pytest.mark.parametrize(("in_contest", "phase"), [(False, "playing"), (True, "countdown")])
def test_block_drop_resumes_at_once_except_in_a_contest(in_contest, phase):
    live = started("drop", in_contest=in_contest)
    live.pause(1, Reason.PLAYER)
    live.resume(2)
    assert live.phase == phase


def test_controls_pressed_in_a_pause_or_countdown_are_dropped_not_queued():
    live = started()
    before = live.game.result()
    live.pause(0, Reason.PLAYER)
    press(live, 10, "hard_drop")
    live.resume(20)
    press(live, 30, "hard_drop")
    live.tick(3020)
    assert (live.phase, live.game.result(), len(live.log)) == ("playing", before, 0)


def test_an_input_meant_for_the_last_piece_does_not_hit_this_one():
    live = started()
    press(live, 0, "hard_drop")
    live.act(0, "hard_drop")
    assert live.game.placed == 1


def test_block_fall_pauses_after_sixty_seconds_of_play_without_input():
    live = started()
    press(live, 5000)
    live.tick(64_999)
    assert live.phase == "playing"
    live.tick(99_999)
    assert (live.phase, live.reason, live.game.time) == ("paused", "idle", 65_000)
    live.resume(100_000)
    live.tick(104_000)
    assert live.phase == "playing"


def test_a_page_that_leaves_misses_no_fall():
    live = started()
    last_seen = live.game.active
    live.detach(1105, Reason.DISCONNECTED)
    assert (live.phase, live.game.time, live.game.active) == ("paused", 1099, last_seen)


def test_block_drop_does_not_pause_for_idleness():
    live = started("drop")
    live.tick(65_000)
    assert (live.phase, live.game.time) == ("playing", 65_000)


class TestSilence:
    def test_the_clock_stops_after_one_second_and_the_round_pauses_after_two(self):
        live = started(pinging=True)
        live.hear(300)
        live.tick(2299)
        assert (live.phase, live.game.time, live.wake_at()) == ("playing", 1300, 2300)
        live.tick(2300)
        assert (live.phase, live.reason, live.game.time) == ("paused", "silence", 1300)

    def test_a_shorter_stall_is_noted_and_its_lost_time_is_not_made_up(self):
        live = started(pinging=True)
        live.hear(1800)
        live.tick(1900)
        assert live.game.time == 1100
        assert live.moments[-1] == (1000, "stalled", "1800 ms without a message")

    def test_inputs_that_arrive_after_it_are_not_played(self):
        live = started(pinging=True)
        press(live, 3000, "hard_drop")
        assert (live.phase, live.game.placed) == ("paused", 0)

    def test_it_stops_a_countdown(self):
        live = started(pinging=True)
        live.pause(0, Reason.PLAYER)
        live.resume(0)
        live.tick(9000)
        assert (live.phase, live.reason, live.game.time) == ("paused", "silence", 0)

    def test_a_socket_that_never_pinged_is_not_expected_to(self):
        live = started()
        live.tick(9000)
        assert (live.phase, live.game.time) == ("playing", 9000)


def test_a_turn_limit_ends_the_turn_at_exactly_that_game_time():
    live = started("drop", limits=Limits(time=60_000))
    live.tick(61_234)
    assert (live.phase, live.reason, live.game.time) == ("over", "time_limit", 60_000)


def test_the_event_limit_ends_the_session_and_keeps_its_score():
    live = started(limits=Limits(inputs=3))
    for _ in range(5):
        press(live, 0, "soft_drop")
    assert (live.phase, live.reason, live.game.score) == ("over", "event_limit", 3)


@given(st.sampled_from(["fall", "drop"]), st.integers().map(random.Random))
def test_a_live_session_equals_its_replay(game, chance):
    live, now = started(game, pinging=chance.random() < 0.5), 0
    for _ in range(500):
        now += chance.choice([0, 15, 60, 60, 200, 200, 700, 1500, 2500])
        live.hear(now)
        roll = chance.random()
        if roll < 0.03:
            live.detach(now, Reason.DISCONNECTED)
            live.attach(chance.choice([Reason.PAGE_LOAD, Reason.RECONNECTED]))
        elif roll < 0.4:
            live.resume(now)
        else:
            live.act(live.game.placed - (roll > 0.95), chance.choice(PLAYER_ACTIONS))
    events = EventLog.from_bytes(live.log.to_bytes()).events()
    replay = Replay.from_dict(Replay(live.game.rules, "seed", events, live.game.time).to_dict())
    assert replay.run().snapshot() == live.game.snapshot()


class TestPieceLimit:
    def test_the_last_pieces_rows_are_paid(self):
        record = well_played("drop", seed="seed", pieces=12, gap=0)
        last = next(entry for entry in ledger(record) if entry.rows)
        live = started("drop", limits=Limits(pieces=last.number))
        for _, action in record.events:
            press(live, 0, action)
        assert (live.phase, live.reason) == ("over", "piece_limit")
        assert (live.game.placed, live.game.score) == (last.number, last.total)

    def test_a_late_tick_locks_no_piece_beyond_it(self):
        live = started("drop", limits=Limits(pieces=2, time=600_000))
        live.tick(500_000)
        assert (live.reason, live.game.placed) == ("piece_limit", 2)
        assert Replay(live.game.rules, "seed", [], live.game.time - 1).run().placed == 1

    def test_an_earlier_time_limit_or_top_out_comes_first(self):
        timed = started("drop", limits=Limits(pieces=2, time=1000))
        roomy = started("drop", limits=Limits(pieces=500))
        for live in [timed, roomy]:
            live.tick(500_000)
        assert (timed.reason, timed.game.time, roomy.reason) == ("time_limit", 1000, "top_out")
