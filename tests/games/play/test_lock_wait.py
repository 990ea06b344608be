"""The clock stands just short of a lock for as long as the page says its round trip is."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Replay
from engine.game import PLAYER_ACTIONS
from games.play.phases import Phase, Reason
from games.play.session import Limits
from tests.games.play.test_session import press, started


def landed(round_trip, **options):
    """A session whose first piece touched down at 0."""
    live = started(**options)
    live.round_trip = round_trip
    while live.game.locks_at is None:
        press(live, 0, "soft_drop")
    return live


@pytest.mark.parametrize(("claim", "wait"), [(0, 0), (80, 80), (250, 250), (10**9, 250)])
def test_a_piece_locks_a_round_trip_later_but_at_the_same_game_time(claim, wait):
    live = landed(claim)
    assert live.wake_at() == 500 + wait
    live.tick(499 + wait)
    assert (live.game.placed, live.game.time) == (0, 499)
    live.tick(500 + wait)
    assert (live.game.placed, live.game.time) == (1, 500)


def test_a_slide_that_arrives_during_the_wait_counts_and_ends_it():
    live = landed(200)
    x = live.game.active["x"]
    press(live, 690)
    assert (live.game.active["x"], live.log.events()[-1]) == (x - 1, (499, "left"))
    live.tick(790)
    assert (live.game.placed, live.game.time) == (0, 599)


def test_a_late_tick_waits_for_each_piece_that_it_passes():
    near, far = started("drop"), started("drop")
    far.round_trip = 200
    for live in (near, far):
        live.tick(60_500)
    assert (near.game.time, far.game.time) == (60_500, 60_500 - 200 * far.game.placed)
    assert far.game.placed > 2


def test_neither_idle_inputs_nor_a_pause_nor_a_new_claim_renews_the_wait():
    live = landed(100, game="drop")
    for now in range(500, 590, 10):
        press(live, now, "soft_drop")
    live.round_trip = 10_000
    live.pause(599, Reason.PLAYER)
    live.resume(5000)
    assert live.wake_at() == 5000 + 150 + 1


def test_a_lost_page_is_not_shown_a_lock_that_came_after_it():
    live = landed(200)
    live.detach(900, Reason.DISCONNECTED)
    assert (live.game.placed, live.game.time) == (0, 499)


@given(
    st.lists(st.tuples(st.integers(0, 760), st.sampled_from(PLAYER_ACTIONS)), max_size=120),
    st.integers(0, 10**6),
)
def test_whatever_is_claimed_the_log_replays_and_a_timed_turn_ends_in_time(inputs, claim):
    live, now = landed(claim, game="drop", limits=Limits(time=20_000)), 0
    for gap, action in inputs:
        now = min(now + gap, 30_100)
        press(live, now, action)
    live.tick(30_100)
    game = live.game
    assert live.phase is Phase.OVER
    assert (
        Replay(game.rules, game.seed, live.log.events(), game.time).run().result() == game.result()
    )
