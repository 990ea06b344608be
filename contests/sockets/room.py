"""The host's pages and the phones on this server that follow one night. They share its queries."""

import asyncio
from contextlib import ExitStack
from typing import ClassVar, NamedTuple

from contests import access
from contests.live import topics
from contests.people.badges import badge_classes
from contests.seats import versions
from contests.seats.outlook import Outlooks
from contests.sockets.changes import follow_changes
from games.infrastructure.compact_json import encode
from games.live.hub import Hub
from games.sockets.guarded import GuardedConsumer

CHEER_EVERY_MS = 1000
# Changes come in bursts, such as eight players pressing Ready, and one reading serves them all.
_REST_SECONDS = 0.1


class Reading(NamedTuple):
    """By device."""

    versions: dict[str, dict[str, str]]
    cheerers: dict[str, dict[str, str]]


def read(code: str) -> Reading:
    if not (night := access.night_with_code(code)):
        return Reading({}, {})
    outlooks = Outlooks(night)
    known = {
        device: {"phone": versions.of_phone(outlooks.of(device))}
        for device in [*outlooks.seated, *outlooks.requests]
    }
    known.setdefault(night.host, {})["host"] = versions.of_host(outlooks)
    cheerers = {
        device: {"name": person.name, "badge": badge_classes(person.badge)}
        for device, person in outlooks.seated.items()
    }
    return Reading(known, cheerers)


class Room:
    _rooms: ClassVar[dict[tuple[Hub, str], "Room"]] = {}

    def __init__(self, hub: Hub, code: str) -> None:
        self._hub = hub
        self._code = code
        self._told: dict[GuardedConsumer, dict[str, str] | None] = {}
        self._cheerers: dict[str, dict[str, str]] = {}
        self._next_cheer_at: dict[str, int] = {}
        self._cleanup = ExitStack()
        self._read_again = follow_changes(hub, code, self._cleanup, self._refresh)

    @classmethod
    def of(cls, hub: Hub, code: str) -> "Room":
        if (key := (hub, code)) not in cls._rooms:
            cls._rooms[key] = cls(*key)
        return cls._rooms[key]

    def join(self, socket: GuardedConsumer) -> None:
        self._told[socket] = None
        self._read_again()

    def leave(self, socket: GuardedConsumer) -> None:
        del self._told[socket]
        if not self._told:
            del self._rooms[self._hub, self._code]
            self._cleanup.close()

    def cheer(self, device: str, sign: str) -> None:
        """One that comes too soon, or from a device with no seat, is dropped without a word."""
        now = self._hub.clock()
        if device in self._cheerers and now >= self._next_cheer_at.get(device, now):
            self._next_cheer_at[device] = now + CHEER_EVERY_MS
            cheer = {"type": "cheer", "sign": sign, **self._cheerers[device]}
            self._hub.relay.publish(topics.cheers_topic(self._code), cheer)

    async def _refresh(self) -> None:
        # Whoever joins during the reading may be newer than it, and waits for the next.
        sockets = list(self._told)
        known, self._cheerers = await self._hub.read(read, self._code)
        for socket in sockets:
            # Empty if hosting has moved, or if it was admitted in the middle of the reading.
            current = known.get(socket.device, {})
            if socket in self._told and self._told[socket] != current:
                self._told[socket] = current
                await socket.send_text(encode({"type": "versions", **current}))
        await asyncio.sleep(_REST_SECONDS)
