"""Checkpoints every changed session within a second, a batch at a time."""

import asyncio
from itertools import takewhile
from typing import Protocol

from games.plumbing.redis_link import RedisAwayError
from games.storage.redis_store import Checkpoint, Outcome, RedisStore

# The rest of the second is for the write itself.
DELAY_SECONDS = 0.85
# Small enough that preparing one batch holds no game up for long.
BATCH_SECONDS = 0.1


class Checkpointed(Protocol):
    def checkpoint(self) -> Checkpoint: ...
    def checkpointed(self, checkpoint: Checkpoint, outcome: Outcome) -> None: ...
    def save(self) -> None: ...


class Checkpointer:
    def __init__(self, store: RedisStore | None) -> None:
        self._store = store
        self._loop = asyncio.get_running_loop()
        self._due: dict[Checkpointed, float] = {}
        self._has_work = asyncio.Event()
        self._writing = asyncio.Lock()

    def request(self, keeper: Checkpointed) -> None:
        if keeper not in self._due:
            self._due[keeper] = self._loop.time() + DELAY_SECONDS
            self._has_work.set()

    async def run(self) -> None:
        while await self._has_work.wait():
            if self._due:
                await asyncio.sleep(next(iter(self._due.values())) - self._loop.time())
                await self.flush(self._loop.time() + BATCH_SECONDS)
            else:
                self._has_work.clear()

    async def flush(self, horizon: float = float("inf")) -> None:
        async with self._writing:
            batch = list(takewhile(lambda keeper: self._due[keeper] <= horizon, self._due))
            for keeper in batch:
                del self._due[keeper]
            if batch and not await self._write_to_redis(batch):
                for keeper in batch:
                    keeper.save()

    async def _write_to_redis(self, batch: list[Checkpointed]) -> bool:
        if self._store is None:
            return False
        checkpoints = [keeper.checkpoint() for keeper in batch]
        try:
            outcomes = await self._store.write(checkpoints)
        except RedisAwayError:
            return False
        for keeper, checkpoint, outcome in zip(batch, checkpoints, outcomes, strict=True):
            keeper.checkpointed(checkpoint, outcome)
        return True
