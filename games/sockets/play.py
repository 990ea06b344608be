"""The consumer that owns a session and runs it: the only authority on what happens in it."""

import asyncio
import re
import secrets
from typing import Any

from games.live.keeper import Keeper
from games.play.phases import Phase, Reason
from games.play.states import StateFeed
from games.sockets.guarded import GuardedConsumer
from games.sockets.protocol import (
    PONG,
    Close,
    Command,
    End,
    Input,
    MessageError,
    New,
    Pause,
    Ping,
    RefusedError,
    Resume,
    encode,
)

# How long a result may take to reach the database before the page is told to wait.
SAVING_NOTICE_MS = 700


class PlayConsumer(GuardedConsumer):
    """It runs only on a message, or on the one alarm set for whatever is due next."""

    keeper: Keeper
    feed: StateFeed
    _attached = False
    _shown = False
    _ack = 0
    _pinged = False
    _alarm: asyncio.TimerHandle | None = None
    _alarm_at = 0
    _notice_at: int | None = None
    _displaced_by: Reason | None = None

    async def load_page(self) -> None:
        raise NotImplementedError

    async def reconnect(self) -> None:
        raise NotImplementedError

    async def start_new(self, command: New) -> None:
        raise NotImplementedError

    def told(self, news: dict[str, Any]) -> None:
        """Called with each state message that the page is sent."""

    async def open(self) -> None:
        lease = self.query("lease")
        self.lease = secrets.token_hex(16) if lease is None else lease
        if lease is None:
            await self.load_page()
        elif re.fullmatch("[0-9a-f]{32}", lease):
            await self.reconnect()
        else:
            raise RefusedError(Close.TAKEN_OVER)

    def hold(self, keeper: Keeper) -> None:
        """From here on the session is let go however the socket ends."""
        self.keeper, self._attached, self._notice_at = keeper, True, None
        keeper.live.expects_pings = self._pinged
        keeper.on_displaced = self._displaced

    async def show(self, **extras: Any) -> None:
        """Send the held session's first state, with `extras` as further fields."""
        keeper = self.keeper
        if keeper.live.phase is Phase.OVER:
            # Its last owner may have died with the result only in Redis.
            keeper.save()
            await keeper.saved()
        self.feed = StateFeed(keeper.session.pk, keeper.live, {"lease": self.lease, **extras})
        self._shown = True
        keeper.on_result_stored = self._wake
        await self.publish(self.hub.clock())

    def detach(self, why: Reason) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
        if self._attached:
            self._attached = self._shown = False
            self.keeper.live.detach(self.hub.clock(), why)
            self.keeper.release()

    def leave(self, code: Close | None) -> None:
        usual = Reason.SERVER_RESTART if self.hub.closing else Reason.DISCONNECTED
        self.detach(self._displaced_by or usual)

    async def handle(self, command: Command) -> None:
        live, now = self.keeper.live, self.heard_at
        live.hear(now)
        try:
            match command:
                case Input(seq, piece, action):
                    if seq <= self._ack:
                        raise MessageError("bad_field", f'"seq" must be above {self._ack}.')
                    self._ack = seq
                    live.act(piece, action)
                case Ping():
                    self._pinged = live.expects_pings = True
                    await self.send_text(PONG)
                case Pause(reason):
                    live.pause(now, reason)
                case Resume():
                    if live.phase is Phase.OVER:
                        raise MessageError("not_allowed", "This session is over.")
                    live.resume(now)
                case End():
                    live.end(now, Reason.ENDED)
                case New():
                    await self.start_new(command)
        finally:
            await self.publish(now)

    async def publish(self, now: int) -> None:
        """Tell the page and the keeper what has changed, and set the next alarm."""
        if not self._shown:
            return
        keeper = self.keeper
        if keeper.live.phase is Phase.OVER and not keeper.result_stored:
            await self._hold_result_back(now)
            return
        if (wake_at := keeper.live.wake_at()) is not None:
            self._wake_by(wake_at, now)
        news = self.feed.news(now, self._ack)
        if news or keeper.live.moments:
            keeper.changed()
        if news:
            await self.send_text(encode(news))
            self.told(news)

    async def _hold_result_back(self, now: int) -> None:
        """A result that has been shown must survive a crash, so it waits for the database."""
        if self._notice_at is None:
            self._notice_at = now + SAVING_NOTICE_MS
            self.keeper.changed()
        if now < self._notice_at:
            self._wake_by(self._notice_at, now)
        else:
            await self.send_text(encode(self.feed.stalling(self._ack)))

    def _wake_by(self, wake_at: int, now: int) -> None:
        # An alarm that rings early just sets the next, which is cheaper than moving it each time.
        if self._alarm:
            if self._alarm_at <= wake_at:
                return
            self._alarm.cancel()
        self._alarm_at = wake_at
        self._alarm = self.hub.loop.call_later((wake_at - now + 1) / 1000, self._ring)

    def _ring(self) -> None:
        self._alarm = None
        now, wake_at = self.hub.clock(), self.keeper.live.wake_at()
        if wake_at is not None and wake_at > now:
            self._wake_by(wake_at, now)
        else:
            self._wake()

    def _wake(self) -> None:
        self.hub.spawn(self._catch_up())

    async def _catch_up(self) -> None:
        now = self.hub.clock()
        self.keeper.live.tick(now)
        await self.publish(now)

    def _displaced(self, why: Reason) -> None:
        self._displaced_by = why
        self.close_soon(self.close_code_for(why))

    def close_code_for(self, displaced_by: Reason) -> Close:
        return Close.TAKEN_OVER
