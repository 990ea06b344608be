"""A session run by intents and a clock alone: no socket, no event loop's timers, no store."""

from types import SimpleNamespace
from uuid import uuid4

import pytest

from engine import Game, rules_for
from games.play.intents import End, Input, IntentError, Pause, Ping, Resume
from games.play.log import EventLog
from games.play.phases import Phase, Reason
from games.play.runner import SAVING_NOTICE_MS, Runner
from games.play.session import Limits, LiveSession


class HandClock:
    def __init__(self):
        self.now = 0
        self.alarms = []

    def __call__(self):
        return self.now

    def alarm(self, delay, ring):
        entry = (self.now + delay, ring)
        self.alarms.append(entry)
        return SimpleNamespace(cancel=lambda: self.alarms.remove(entry))

    def run(self, milliseconds):
        until = self.now + milliseconds
        while self.alarms and self.alarms[0][0] <= until:
            self.now, ring = self.alarms.pop(0)
            ring()
        self.now = until


class SlowToSave:
    """Stores a result only when the test says so, or when it is waited for."""

    def __init__(self, phase=Phase.READY, **options):
        self.session_id = uuid4()
        self.live = LiveSession(Game(rules_for("drop"), "seed"), EventLog(), phase, **options)
        self.result_stored = self.released = False
        self.on_result_stored = lambda: None
        self.changes = 0

    def changed(self):
        self.changes += 1
        self.live.moments.clear()

    def save(self):
        pass

    def release(self):
        self.released = True

    async def saved(self):
        self.result_stored = True
        self.on_result_stored()


class Page:
    def __init__(self):
        self.clock = HandClock()
        self.runner = Runner(self.clock, on_due=lambda: self.hear(self.runner.catch_up()))
        self.state = {}

    async def open(self, owned):
        self.runner.hold(owned)
        if owned.live.phase is Phase.READY:
            owned.live.start(self.clock.now)
        await self.runner.show(best=7)
        self.hear(self.runner.news(self.clock.now))
        return owned

    def hear(self, news):
        self.state |= news or {}
        return news

    def ask(self, intent):
        self.runner.obey(intent, self.clock.now)
        return self.hear(self.runner.news(self.clock.now))


@pytest.fixture
def page():
    return Page()


async def test_an_input_is_answered_with_what_it_changed_and_the_keeper_hears(page):
    owned = await page.open(SlowToSave())
    changes, piece = owned.changes, page.state["active"]
    news = page.ask(Input(1, 0, "left"))
    assert news == {"type": "state", "ack": 1, "active": piece | {"x": piece["x"] - 1}}
    assert (owned.changes, page.state["best"]) == (changes + 1, 7)


async def test_one_alarm_brings_gravity_and_a_pause_leaves_none(page):
    await page.open(SlowToSave())
    y = page.state["active"]["y"]
    page.clock.run(3 * 700)
    assert (page.state["active"]["y"], len(page.clock.alarms)) == (y + 3, 1)
    page.ask(Pause(Reason.PLAYER))
    page.clock.run(10_000)
    assert (page.state["active"]["y"], page.clock.alarms) == (y + 3, [])


async def test_nobody_sees_a_result_before_it_is_stored(page):
    owned = await page.open(SlowToSave())
    assert page.ask(End()) is None
    page.clock.run(SAVING_NOTICE_MS - 1)
    assert page.state["phase"] == "playing"
    page.clock.run(1)
    assert (page.state["phase"], page.state["reason"]) == ("paused", "saving")
    assert page.runner.whole_state() is None
    await owned.saved()
    assert page.state["phase"] == page.runner.whole_state()["phase"] == "over"


async def test_a_result_that_its_last_owner_never_stored_is_stored_before_the_first_state(page):
    owned = await page.open(SlowToSave(Phase.OVER))
    assert (owned.result_stored, page.state["phase"]) == (True, "over")
    with pytest.raises(IntentError):
        page.ask(Resume())


async def test_the_limits_that_it_is_given_end_the_session_with_no_word_from_the_page(page):
    owned = await page.open(SlowToSave(limits=Limits(time=1234)))
    page.clock.run(1234)
    await owned.saved()
    assert (page.state["reason"], page.state["time"]) == ("time_limit", 1234)


async def test_the_sequence_and_the_pings_belong_to_the_page_and_outlast_a_session(page):
    first = await page.open(SlowToSave())
    page.ask(Ping())
    page.ask(Input(5, 0, "left"))
    await page.runner.abandon(Reason.NEW_ROUND)
    assert (first.released, first.live.phase, page.state["phase"]) == (True, "over", "playing")
    await page.open(SlowToSave())
    with pytest.raises(IntentError, match="above 5"):
        page.ask(Input(5, 0, "left"))
    page.clock.run(2000)
    assert page.state["reason"] == "silence"


async def test_once_let_go_it_is_paused_and_silent(page):
    owned = await page.open(SlowToSave())
    page.runner.let_go(Reason.DISCONNECTED)
    assert (owned.released, owned.live.phase, page.clock.alarms) == (True, "paused", [])
    assert page.runner.catch_up() is None
