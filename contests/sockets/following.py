"""Keeps a server's sockets up to date with a night, which is read once for all of them.

A new version is announced on the relay. But a message from another server can get lost, and nobody
announces a lapse, so each server also compares the versions every few seconds.
"""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from contextlib import ExitStack
from typing import ClassVar

from django.db import Error as DatabaseError

from contests import access, topics
from contests.models import Night
from contests.nights.state import NightState
from contests.sockets.counting import CountTimer
from games.infrastructure.retries import run_forever
from games.live.hub import Hub


def follow_night(
    hub: Hub, code: str, cleanup: ExitStack, react: Callable[[NightState | None], Awaitable[None]]
) -> Callable[[], None]:
    """Calls `react` with the night's state now and after each burst of changes.

    The state is None once the night has gone. Returns a function that forces another reading.
    """
    feed = _Feed.all.get((hub, code)) or _Feed(hub, code)
    has_news = feed.join()

    async def follow() -> None:
        await has_news.wait()
        has_news.clear()
        try:
            await react(feed.state)
        except DatabaseError:
            has_news.set()
            raise

    cleanup.callback(feed.leave, has_news)
    cleanup.callback(hub.spawn(run_forever("Following a night", follow)).cancel)
    return feed.changed.set


class _Feed:
    all: ClassVar[dict[tuple[Hub, str], "_Feed"]] = {}
    _checks: ClassVar[dict[Hub, asyncio.Task[object]]] = {}

    def __init__(self, hub: Hub, code: str) -> None:
        self.state: NightState | None = None
        self.changed = asyncio.Event()
        self._hub, self._code = hub, code
        self._followers: set[asyncio.Event] = set()
        self._stop_listening = hub.relay.listen(
            topics.changes_topic(code), lambda _: self.changed.set()
        )
        self._count = CountTimer(hub)
        self._reading = hub.spawn(run_forever("Reading a night", self._read))
        self.all[hub, code] = self
        if hub not in self._checks:
            check = run_forever(
                "Comparing versions", lambda: _check(hub), rest=topics.HEARTBEAT_SECONDS
            )
            self._checks[hub] = hub.spawn(check)

    def join(self) -> asyncio.Event:
        self._followers.add(has_news := asyncio.Event())
        self.changed.set()
        return has_news

    def leave(self, has_news: asyncio.Event) -> None:
        self._followers.remove(has_news)
        if not self._followers:
            self._stop_listening()
            self._reading.cancel()
            self._count.stop()
            del self.all[self._hub, self._code]
            if all(hub is not self._hub for hub, _ in self.all):
                self._checks.pop(self._hub).cancel()

    async def _read(self) -> None:
        await self.changed.wait()
        self.changed.clear()
        # Whoever joins during the reading may be newer than it, and waits for the next.
        followers = list(self._followers)
        try:
            self.state = await self._hub.read(_state_of, self._code)
        except DatabaseError:
            self.changed.set()
            raise
        self._count.follow(self.state)
        for has_news in followers:
            has_news.set()


def _state_of(code: str) -> NightState | None:
    if not (night := access.night_with_code(code)):
        return None
    state = NightState.shared(night)
    _ = state.scoreboard  # Read here, so that the event loop may use it.
    return state


async def _check(hub: Hub) -> None:
    feeds = {code: feed for (its_hub, code), feed in _Feed.all.items() if its_hub is hub}
    versions = await hub.read(_versions, feeds.keys())
    for code, feed in feeds.items():
        if versions.get(code) != (feed.state and feed.state.version):
            feed.changed.set()


def _versions(codes: Collection[str]) -> dict[str, str]:
    nights = Night.objects.filter(code__in=codes)
    return {night.code: night.full_version for night in nights if night.is_readable}
