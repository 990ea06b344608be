"""Gathers checkpoints into batches, since one call to Redis for many costs far less."""

import asyncio
from contextlib import suppress
from itertools import takewhile
from typing import Protocol

from games.infrastructure.redis_link import RedisAwayError
from games.storage.redis_store import Checkpoint, Outcome, RedisStore

# Small enough that preparing one batch holds no game up for long.
BATCH_SECONDS = 0.1


class Checkpointed(Protocol):
    def checkpoint(self) -> Checkpoint: ...
    def checkpointed(self, outcome: Outcome) -> None: ...


class Checkpointer:
    """Writes the checkpoints that owned sessions request, and tells each one the outcome."""

    def __init__(self, store: RedisStore | None) -> None:
        self._store = store
        self._loop = asyncio.get_running_loop()
        self._due: dict[Checkpointed, float] = {}
        self._has_work = asyncio.Event()
        self._writing = asyncio.Lock()

    def request(self, owned: Checkpointed, within: float) -> None:
        """Schedules a checkpoint `within` seconds. Requests are served in order of arrival."""
        if owned not in self._due:
            self._due[owned] = self._loop.time() + within
            self._has_work.set()

    async def write_next(self) -> None:
        while not self._due:
            self._has_work.clear()
            await self._has_work.wait()
        await asyncio.sleep(next(iter(self._due.values())) - self._loop.time())
        await self.flush(self._loop.time() + BATCH_SECONDS)

    async def flush(self, horizon: float = float("inf")) -> None:
        async with self._writing:
            batch = list(takewhile(lambda owned: self._due[owned] <= horizon, self._due))
            for owned in batch:
                del self._due[owned]
            for owned, outcome in zip(batch, await self._write(batch), strict=True):
                owned.checkpointed(outcome)

    async def _write(self, batch: list[Checkpointed]) -> list[Outcome]:
        if batch and self._store:
            with suppress(RedisAwayError):
                return await self._store.write([owned.checkpoint() for owned in batch])
        return [Outcome.NO_REDIS] * len(batch)
