"""How a socket learns that its night has changed.

Most changes are announced on the relay. But word can get lost on its way from another server, and
nobody announces a pause, a lost connection or a lapse. So each server also looks for itself, at all
the nights that are followed there in one go.
"""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from typing import ClassVar

from django.db import Error as DatabaseError
from django.db.models import Count

from contests.live import topics
from contests.models import Night, SeatRequest, Turn
from games.infrastructure.retries import run_forever
from games.live.hub import Hub


def signs_of_change(codes: Collection[str]) -> dict[str, list[object]]:
    """By code: values of which at least one differs after any change that a page would show."""
    nights = {night.pk: night for night in Night.objects.filter(code__in=codes)}
    signs: dict[str, list[object]] = defaultdict(list)
    for night in nights.values():
        signs[night.code] += [night.edits, night.touched_at, night.has_ended, night.is_readable]
    opened = Turn.objects.filter(contest__night__in=nights, session__isnull=False)
    unended = ("pk", "ready_epoch", "joint_start", "session__held", "session__phase")
    for rows in [
        opened.filter(session__ended_at=None).values_list("contest__night", *unended),
        opened.order_by().values_list("contest__night").annotate(Count("session__ended_at")),
        SeatRequest.objects.filter(night__in=nights).values_list("night", "pk"),
    ]:
        for night_id, *values in rows:
            signs[nights[night_id].code].append(values)
    return signs


class _Lookout:
    _lookouts: ClassVar[dict[Hub, "_Lookout"]] = {}

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._followers: Counter[str] = Counter()
        self._seen: dict[str, list[object]] = {}
        looking = run_forever("Looking for changes", self._look, rest=topics.HEARTBEAT_SECONDS)
        self._stop: Callable[[], object] = hub.spawn(looking).cancel

    @classmethod
    @contextmanager
    def over(cls, hub: Hub, code: str) -> Iterator[None]:
        if hub not in cls._lookouts:
            cls._lookouts[hub] = cls(hub)
        lookout = cls._lookouts[hub]
        lookout._followers[code] += 1
        try:
            yield
        finally:
            lookout._followers -= Counter([code])
            if not lookout._followers:
                cls._lookouts.pop(hub)._stop()

    async def _look(self) -> None:
        codes, before = list(self._followers), self._seen
        self._seen = await self._hub.read(signs_of_change, codes)
        for code in codes:
            if self._seen.get(code) != before.get(code):
                self._hub.relay.publish(topics.changes_topic(code), {}, everywhere=False)


def follow_changes(
    hub: Hub, code: str, cleanup: ExitStack, react: Callable[[], Awaitable[None]]
) -> Callable[[], None]:
    """Runs `react` after each burst of changes until `cleanup`. Gives a way to ask for a run."""
    changed = asyncio.Event()

    async def follow() -> None:
        await changed.wait()
        changed.clear()
        try:
            await react()
        except DatabaseError:
            changed.set()
            raise

    cleanup.enter_context(_Lookout.over(hub, code))
    cleanup.callback(hub.relay.listen(topics.changes_topic(code), lambda _: changed.set()))
    cleanup.callback(hub.spawn(run_forever("Following a night", follow)).cancel)
    return changed.set
