"""The connection to Redis, and whether it is worth trying just now."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from redis.asyncio import BlockingConnectionPool, Redis

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 1
PROBE_SECONDS = 0.5

_T = TypeVar("_T")


class RedisAwayError(Exception):
    pass


class RedisLink:
    """After one failure every call is refused at once, until a ping gets through again."""

    def __init__(self, url: str) -> None:
        # The default pool raises when it runs out of connections; this one waits.
        self.client = Redis.from_pool(
            BlockingConnectionPool.from_url(
                url, socket_timeout=TIMEOUT_SECONDS, socket_connect_timeout=TIMEOUT_SECONDS
            )
        )
        self._probe: asyncio.Task[None] | None = None

    async def attempt(self, call: Callable[[], Awaitable[_T]]) -> _T:
        if self._probe:
            raise RedisAwayError
        try:
            return await call()
        # Whatever the cause, the save must reach the database instead and the caller live on.
        except Exception as error:
            if not self._probe:
                logger.warning("Redis is not answering, so saves go to the database: %s", error)
                self._probe = asyncio.create_task(self._ping_until_answered())
            raise RedisAwayError from error

    async def close(self) -> None:
        probe, self._probe = self._probe, None
        if probe:
            probe.cancel()
            await asyncio.wait([probe])
        await self.client.aclose()

    async def _ping_until_answered(self) -> None:
        while self._probe:
            await asyncio.sleep(PROBE_SECONDS)
            with suppress(Exception):
                await self.client.ping()
                logger.warning("Redis is answering again.")
                self._probe = None
