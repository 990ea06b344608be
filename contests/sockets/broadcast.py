"""Sends a turn's frames towards the screens, but only while some screen is watching."""

import asyncio
from collections.abc import Callable
from uuid import UUID

from contests.topics import FRAME_GAP_SECONDS, WATCHED_FOR_SECONDS, frames_topic
from games.infrastructure.relay import Message
from games.live.hub import Hub


class Broadcast:
    def __init__(self, hub: Hub, contest_id: UUID, frame: Callable[[], Message | None]) -> None:
        self._hub = hub
        self._topic = frames_topic(contest_id)
        self._frame = frame
        self._watched_until = self._watched_from_afar_until = 0.0
        self._sent_at = 0.0
        self._pending: asyncio.TimerHandle | None = None

    def watched(self, server: str) -> None:
        self._watched_until = self._hub.loop.time() + WATCHED_FOR_SECONDS
        if server != self._hub.relay.name:
            self._watched_from_afar_until = self._watched_until
        self.changed()

    def changed(self) -> None:
        loop = self._hub.loop
        if not self._pending and loop.time() < self._watched_until:
            self._pending = loop.call_at(self._sent_at + FRAME_GAP_SECONDS, self._send)

    def stop(self) -> None:
        """Stops, after sending the last frame now, ahead of any from the turn's next owner."""
        if self._hub.loop.time() < self._watched_until:
            self._send()
        self._watched_until = 0

    def _send(self) -> None:
        if self._pending:
            self._pending.cancel()
            self._pending = None
        self._sent_at = self._hub.loop.time()
        if frame := self._frame():
            # A trip through Redis costs more than all the rest that is done for a frame.
            far = self._sent_at < self._watched_from_afar_until
            self._hub.relay.publish(self._topic, frame, everywhere=far)
