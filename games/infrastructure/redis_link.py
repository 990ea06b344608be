"""The connection to Redis, which fails fast while Redis is down."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

from redis.asyncio import BlockingConnectionPool, Redis
from redis.exceptions import NoPermissionError

from games.infrastructure.retries import AwayError, cancel_and_wait, until_done

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 1
PROBE_SECONDS = 0.5

_T = TypeVar("_T")


class RedisAwayError(AwayError):
    pass


class RedisLink:
    """A Redis client that refuses every call after a failure, until a test write succeeds."""

    def __init__(self, url: str, prefix: str) -> None:
        self._prefix = prefix
        self._missing_right = ""
        self._probe_key = f"{prefix}:probe"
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
        # Other calls still work, so a probe would find Redis back at once, time after time.
        except NoPermissionError as error:
            if not self._missing_right:
                self._missing_right = (
                    f"The Redis user lacks a right ({error}). Give it all commands, the keys "
                    f"~{self._prefix}* and the channels &{self._prefix}*, and restart Blockfall."
                )
                logger.warning(self._missing_right)
            raise RedisAwayError from error
        # Whatever the cause, the save must reach the database instead and the caller live on.
        except Exception as error:
            if not self._probe:
                logger.warning("Redis is not taking writes, so saves go to the database: %s", error)
                self._probe = asyncio.create_task(self._try_until_taken())
            raise RedisAwayError from error

    async def problem(self) -> str:
        """Advice for the server's owner if Redis is not working, or else an empty string."""
        try:
            await self.attempt(self._write_probe)
        except RedisAwayError:
            return self._missing_right or (
                "Start Redis, see that it has memory left, and check REDIS_URL. Meanwhile games "
                "are saved to the database."
            )
        return self._missing_right

    async def close(self) -> None:
        if self._probe:
            await cancel_and_wait([self._probe])
        await self.client.aclose()

    async def _try_until_taken(self) -> None:
        await asyncio.sleep(PROBE_SECONDS)
        await until_done("Reaching Redis", self._try_writing)

    async def _write_probe(self) -> None:
        """Tests Redis with a write. A replica or a Redis out of memory still answers a ping."""
        await self.client.set(self._probe_key, 1, px=1)

    async def _try_writing(self) -> None:
        try:
            await self._write_probe()
        except Exception as error:
            raise RedisAwayError from error
        logger.warning("Redis is answering again.")
        self._probe = None
