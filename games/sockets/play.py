"""Translates between a page's socket and the runner of its session."""

import re
import secrets
from typing import Any

from games.infrastructure.compact_json import encode
from games.live.owned_session import OwnedSession
from games.play.intents import IntentError, Ping
from games.play.phases import Reason
from games.play.runner import Runner
from games.play.states import State
from games.sockets.guarded import GuardedConsumer
from games.sockets.protocol import PONG, Cheer, Close, Command, New, RefusedError


class PlayConsumer(GuardedConsumer):
    # The close code for each reason to lose a session, where that is not `TAKEN_OVER`.
    close_codes = {Reason.CANNOT_SAVE: Close.RESTARTING}
    _displaced_by: Reason | None = None

    async def load_page(self) -> None:
        raise NotImplementedError

    async def reconnect(self) -> None:
        raise NotImplementedError

    async def start_new(self, command: New) -> None:
        raise NotImplementedError

    def told(self, news: State) -> None:
        """Called with each state that the page is sent."""

    async def open(self) -> None:
        self.runner = Runner(self.hub.clock, on_due=lambda: self.hub.spawn(self._catch_up()))
        self.cleanup.callback(self._let_go)
        lease = self.query("lease")
        self.lease = secrets.token_hex(16) if lease is None else lease
        if lease is None:
            await self.load_page()
        elif re.fullmatch("[0-9a-f]{32}", lease):
            await self.reconnect()
        else:
            raise RefusedError(Close.TAKEN_OVER)

    def hold(self, owned: OwnedSession) -> None:
        """Takes charge of a session, which is then released however the socket ends."""
        self.runner.hold(owned)
        owned.on_displaced = self._displaced

    async def show(self, **extras: Any) -> None:
        await self.runner.show(lease=self.lease, **extras)
        await self.tell(self.runner.news(self.hub.clock()))

    async def handle(self, command: Command) -> None:
        now = self.heard_at
        try:
            if isinstance(command, New):
                await self.start_new(command)
            elif isinstance(command, Cheer):
                raise IntentError("not_allowed", "This socket is for playing.")
            else:
                self.runner.obey(command, now)
                if isinstance(command, Ping):
                    await self.send_text(PONG)
        finally:
            await self.tell(self.runner.news(now))

    async def tell(self, news: State | None) -> None:
        if news:
            await self.send_text(encode(news))
            self.told(news)

    async def _catch_up(self) -> None:
        await self.tell(self.runner.catch_up())

    def _let_go(self) -> None:
        usual = Reason.SERVER_RESTART if self.hub.closing else Reason.DISCONNECTED
        self.runner.let_go(self._displaced_by or usual)

    def _displaced(self, why: Reason) -> None:
        self._displaced_by = why
        self.close_soon(self.close_codes.get(why, Close.TAKEN_OVER))
