"""Runs sessions for one page: intents and the clock go in, and states come out."""

from collections.abc import Callable
from typing import Any, Protocol
from uuid import UUID

from games.play.intents import End, Input, Intent, IntentError, Pause, Ping, Resume
from games.play.phases import Phase, Reason
from games.play.session import LiveSession
from games.play.states import State, StateFeed, full_state

# How long a result may take to reach the database before the page is told to wait.
SAVING_NOTICE_MS = 700


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def __call__(self) -> int: ...
    def alarm(self, delay: int, ring: Callable[[], None]) -> Alarm: ...


class OwnedSession(Protocol):
    """Whatever stores the session. The server's is games.live.owned_session.OwnedSession."""

    session_id: UUID
    live: LiveSession
    result_stored: bool
    on_result_stored: Callable[[], object]

    def changed(self) -> None: ...
    def save(self) -> None: ...
    def release(self) -> None: ...
    async def saved(self) -> None: ...


def may_be_shown(live: LiveSession, *, result_stored: bool) -> bool:
    """True unless the result is still unsaved: one that anyone has seen must survive a crash."""
    return result_stored or live.phase is not Phase.OVER


class Runner:
    """Applies a page's intents to its session, and produces the states to send back.

    It has no tick, only one alarm for whatever is due next. Call `news` after each `obey`, and
    `catch_up` soon after `on_due`. Each gives the state that the page is owed, if any, which must
    be sent before the next is asked for.
    """

    owned: OwnedSession

    def __init__(self, clock: Clock, on_due: Callable[[], object]) -> None:
        self._clock = clock
        self._on_due = on_due
        self._holding = False
        self._feed: StateFeed | None = None
        self._ack = 0
        self._pinged = False
        self._round_trip = 0
        self._alarm: Alarm | None = None
        self._alarm_at = 0
        self._notice_at: int | None = None

    def hold(self, owned: OwnedSession) -> None:
        """Take charge of a session. No state is given out until `show`."""
        self.owned, self._holding, self._notice_at = owned, True, None
        owned.live.expects_pings, owned.live.round_trip = self._pinged, self._round_trip

    async def show(self, **extras: Any) -> None:
        """Begin giving out states, with `extras` as further fields."""
        owned = self.owned
        # Its last owner may have died with the result only in Redis.
        await self.store_result()
        self._feed = StateFeed(owned.session_id, owned.live, extras)
        owned.on_result_stored = self._on_due

    def relabel(self, **extras: Any) -> None:
        if self._feed:
            self._feed.extras = self._feed.extras | extras

    def let_go(self, why: Reason) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = self._feed = None
        if self._holding:
            self._holding = False
            self.owned.live.detach(self._clock(), why)
            self.owned.release()

    async def abandon(self, why: Reason) -> None:
        """End the session with its score, and store it without showing the result."""
        self.owned.live.end(self._clock(), why)
        self.let_go(why)
        await self.owned.saved()

    async def store_result(self) -> None:
        """If the session is over, wait until its result may be shown."""
        if not self._showable():
            self.owned.changed()
            self.owned.save()
            await self.owned.saved()

    def obey(self, intent: Intent, now: int) -> None:
        live = self.owned.live
        live.hear(now)
        match intent:
            case Input():
                seq, piece, action = intent
                if seq <= self._ack:
                    raise IntentError("bad_field", f'"seq" must be above {self._ack}.')
                self._ack = seq
                live.act(piece, action)
            case Ping(round_trip):
                self._pinged = live.expects_pings = True
                if round_trip is not None:
                    self._round_trip = live.round_trip = round_trip
            case Pause(reason):
                live.pause(now, reason)
            case Resume():
                if live.phase is Phase.OVER:
                    raise IntentError("not_allowed", "This session is over.")
                live.resume(now)
            case End():
                live.give_up(now)

    def catch_up(self) -> State | None:
        now = self._clock()
        self.owned.live.tick(now)
        return self.news(now)

    def news(self, now: int) -> State | None:
        """The changes to send to the page, if any. Tells the owned session and sets the alarm."""
        if not self._feed:
            return None
        if not self._showable():
            return self._stall(self._feed, now)
        owned = self.owned
        if (wake_at := owned.live.wake_at()) is not None:
            self._wake_by(wake_at, now)
        news = self._feed.news(now, self._ack)
        if news or owned.live.moments:
            owned.changed()
        return news

    def whole_state(self) -> State | None:
        """The full state, for onlookers. None while a result is waiting to be stored."""
        owned = self.owned
        return full_state(owned.session_id, owned.live, self._clock()) if self._showable() else None

    def _showable(self) -> bool:
        return may_be_shown(self.owned.live, result_stored=self.owned.result_stored)

    def _stall(self, feed: StateFeed, now: int) -> State | None:
        if self._notice_at is None:
            self._notice_at = now + SAVING_NOTICE_MS
            self.owned.changed()
        if now >= self._notice_at:
            return feed.saving_notice(self._ack)
        self._wake_by(self._notice_at, now)
        return None

    def _wake_by(self, wake_at: int, now: int) -> None:
        # An alarm that rings early just sets the next, which is cheaper than moving it each time.
        if self._alarm:
            if self._alarm_at <= wake_at:
                return
            self._alarm.cancel()
        self._alarm_at = wake_at
        self._alarm = self._clock.alarm(wake_at - now, self._ring)

    def _ring(self) -> None:
        self._alarm = None
        now, wake_at = self._clock(), self.owned.live.wake_at()
        if wake_at is not None and wake_at > now:
            self._wake_by(wake_at, now)
        else:
            self._on_due()
