"""Retries for background work: a failure is logged, and the work is tried again after a wait."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from typing import Any, NoReturn, TypeVar

import redis
from django import db

logger = logging.getLogger(__name__)

FIRST_WAIT_SECONDS = 0.125
LONGEST_WAIT_SECONDS = 2.0

_T = TypeVar("_T")


class AwayError(Exception):
    """An outage that has been logged already, by whatever noticed it."""


# InternalError is what PostgreSQL gives while a failover has it read-only.
_PASSING = (
    AwayError,
    OSError,
    db.InterfaceError,
    db.InternalError,
    db.OperationalError,
    redis.ConnectionError,
    redis.TimeoutError,
)


def is_temporary(error: BaseException) -> bool:
    """Whether the same work may succeed later. Bad data and bugs fail the same way each time."""
    return isinstance(error, _PASSING)


def report(job: str, error: BaseException) -> None:
    if not is_temporary(error):
        logger.error("%s failed.", job, exc_info=error)
    elif not isinstance(error, AwayError):
        logger.warning("%s has to wait: %s", job, error)


class _Backoff:
    """Waits longer after each failure in a row. Logs only when the kind of failure changes."""

    def __init__(self, job: str, longest: float) -> None:
        self._job = job
        self._longest = longest
        self._wait = FIRST_WAIT_SECONDS
        self._reported: type[Exception] | None = None

    async def after(self, error: Exception) -> None:
        if type(error) is not self._reported:
            self._reported = type(error)
            report(self._job, error)
        await asyncio.sleep(self._wait)
        self._wait = min(2 * self._wait, self._longest)


async def until_done(job: str, attempt: Callable[[], Awaitable[_T]]) -> _T:
    """Retry `attempt` through temporary failures, however long. A permanent one is raised."""
    backoff = _Backoff(job, LONGEST_WAIT_SECONDS)
    while True:
        try:
            return await attempt()
        except Exception as error:
            if not is_temporary(error):
                raise
            await backoff.after(error)


async def run_forever(job: str, step: Callable[[], Awaitable[object]], rest: float = 0) -> NoReturn:
    """Repeat `step`, resting `rest` seconds after each. Only cancelling ends this."""
    while True:
        backoff = _Backoff(job, max(rest, LONGEST_WAIT_SECONDS))
        while True:
            try:
                await step()
                break
            except Exception as error:
                await backoff.after(error)
        await asyncio.sleep(rest)


async def cancel_and_wait(tasks: Collection[asyncio.Task[Any]]) -> None:
    """Cancels the tasks and waits for them. It repeats: redis-py can swallow a cancellation."""
    while running := [task for task in tasks if not task.done()]:
        for task in running:
            task.cancel()
        await asyncio.wait(running, timeout=0.1)
