"""Sends one turn's frames to the screens, more slowly while its well is not on show."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from contests.topics import FRAME_GAP_SECONDS, OFF_SHOW_GAP_SECONDS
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
        self.on_show = asyncio.Event()
        self.on_show.set()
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
            await asyncio.sleep(FRAME_GAP_SECONDS)
            if not self.on_show.is_set():
                # A well that comes on show must move at once.
                with suppress(TimeoutError):
                    async with asyncio.timeout(OFF_SHOW_GAP_SECONDS - FRAME_GAP_SECONDS):
                        await self.on_show.wait()
