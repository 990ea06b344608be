"""Sends one turn's frames to the screens, at a rate that is set for each turn."""

import asyncio
from collections.abc import Awaitable, Callable

from contests.topics import FRAME_GAP_SECONDS
from games.infrastructure.relay import Message
from games.infrastructure.retries import run_forever
from games.live.hub import Hub


class Stream:
    def __init__(
        self,
        hub: Hub,
        render: Callable[[Message], Awaitable[str]],
        send: Callable[[str], Awaitable[None]],
    ) -> None:
        self.latest: Message | None = None
        self.sent = ""
        self.gap_seconds = FRAME_GAP_SECONDS
        # Set when a frame comes from the device that is playing, and not from the database.
        self.heard = asyncio.Event()
        self._render = render
        self._send = send
        self._unsent = asyncio.Event()
        self.stop = hub.spawn(run_forever("Sending frames to screens", self._send_next)).cancel

    def offer(self, frame: Message) -> None:
        """Queues a frame, replacing any that has not been sent yet."""
        self.latest = frame
        self._unsent.set()

    async def _send_next(self) -> None:
        await self._unsent.wait()
        self._unsent.clear()
        if self.latest and (text := await self._render(self.latest)) != self.sent:
            self.sent = text
            await self._send(text)
            await asyncio.sleep(self.gap_seconds)
