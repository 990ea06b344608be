"""What the sockets of one server share."""

import asyncio
import logging
import threading
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context
from typing import Any, ClassVar, ParamSpec, Protocol, TypeVar
from uuid import UUID

from asgiref.sync import async_to_sync
from django.conf import settings
from django.db import connection, connections

from games.infrastructure.clock import Clock
from games.infrastructure.redis_link import RedisLink
from games.infrastructure.relay import Relay
from games.infrastructure.retries import cancel_and_wait, report, run_forever
from games.live.admission import AdmissionQueue
from games.storage.checkpoints import Checkpointer
from games.storage.redis_store import RedisStore
from games.storage.saves import Saver

logger = logging.getLogger(__name__)

SHUTDOWN_SECONDS = 8

_P = ParamSpec("_P")
_T = TypeVar("_T")
_thread = threading.local()


class Socket(Protocol):
    async def close_for_restart(self) -> None: ...


def _in_thread(work: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> Callable[[], _T]:
    def run() -> _T:
        try:
            return work(*args, **kwargs)
        finally:
            # Back to the pool. SQLite's stays open: reopening it would cost more than a save.
            if connection.vendor != "sqlite":
                connection.close()

    return run


class Hub:
    """A server's shared state: its sockets, stores, database threads and background tasks.

    There is one for each event loop, because Redis connections and tasks belong to a loop.
    """

    _hubs: ClassVar[dict[asyncio.AbstractEventLoop, "Hub"]] = {}

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.clock = Clock()
        self.sockets: set[Socket] = set()
        self.sockets_by_address: Counter[str] = Counter()
        self.closing = False
        self.unsaved: set[UUID] = set()
        url, prefix = settings.REDIS_URL, settings.REDIS_PREFIX
        self.redis_link = RedisLink(url, prefix) if url else None
        self.redis = RedisStore(self.redis_link, prefix) if self.redis_link else None
        self.relay = Relay(self.redis_link)
        self.checkpoints = Checkpointer(self.redis)
        self._write_thread, self._read_thread, self._query_thread = (
            ThreadPoolExecutor(1, name, setattr, (_thread, "hub", self))
            for name in ["write", "read", "query"]
        )
        self.saves = Saver(self.write)
        self.admission = AdmissionQueue(self.sockets)
        self._tasks: set[asyncio.Task[Any]] = set()
        self._must_finish: set[asyncio.Task[Any]] = set()
        for job in [*self.relay.jobs(), run_forever("Checkpointing", self.checkpoints.write_next)]:
            self.spawn(job)

    @classmethod
    def current(cls) -> "Hub":
        loop = asyncio.get_running_loop()
        if loop not in cls._hubs:
            cls._hubs[loop] = cls()
        return cls._hubs[loop]

    @classmethod
    def call(cls, work: Callable[["Hub"], Coroutine[Any, Any, _T]]) -> _T:
        """Run `work` from a view or a command. Outside a server, the hub lasts for this call."""

        async def run() -> _T:
            borrowed = asyncio.get_running_loop() in cls._hubs
            hub = cls.current()
            task = hub.spawn(work(hub), must_finish=True)
            try:
                # Django cancels this when the browser hangs up, but the work must still finish.
                while not task.done():
                    with suppress(asyncio.CancelledError):
                        await asyncio.wait([task])
                return task.result()
            finally:
                if not borrowed and not hub.sockets:
                    await hub.close()
                    hub.forget()

        return async_to_sync(run)()

    @classmethod
    def follow_up(cls, work: Callable[["Hub"], Coroutine[Any, Any, object]]) -> None:
        """Run `work` from any thread, and wait for it unless this is one of the hub's threads.

        The work may need that thread, so waiting there could deadlock.
        """
        if hub := getattr(_thread, "hub", None):
            hub.loop.call_soon_threadsafe(lambda: hub.spawn(work(hub), must_finish=True))
        else:
            cls.call(work)

    @classmethod
    def announce(cls, topic: str) -> None:
        """From any thread, tell a topic's listeners that something has happened."""

        async def publish(hub: Hub) -> None:
            hub.relay.publish(topic, {})

        # Outside a server, nobody could hear it but by way of Redis.
        if cls._hubs or settings.REDIS_URL:
            cls.follow_up(publish)

    def write(self, work: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> Awaitable[_T]:
        """Run `work` on the write thread, where it may wait for a lock.

        One thread does all writes in order, so a claim comes after the saves queued before it.
        """
        return self.loop.run_in_executor(self._write_thread, _in_thread(work, *args, **kwargs))

    def read(self, work: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> Awaitable[_T]:
        """Run slow reads, such as replaying a log, on a thread that no save or new socket needs."""
        return self.loop.run_in_executor(self._read_thread, _in_thread(work, *args, **kwargs))

    def query(self, work: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> Awaitable[_T]:
        """Run a quick query on its own thread. Channels' thread would reopen SQLite for each."""
        return self.loop.run_in_executor(self._query_thread, _in_thread(work, *args, **kwargs))

    def spawn(
        self, work: Coroutine[Any, Any, _T], *, must_finish: bool = False
    ) -> asyncio.Task[_T]:
        """Run `work` in the background. Closing the hub cancels it, or waits if `must_finish`."""
        # A view's context would tie the task's queries to that view's thread, which soon ends.
        task = self.loop.create_task(work, context=Context())
        (self._must_finish if must_finish else self._tasks).add(task)
        task.add_done_callback(self._reap)
        return task

    async def close(self) -> None:
        """Close every socket, and save every session that the stores will take."""
        self.closing = True
        try:
            async with asyncio.timeout(SHUTDOWN_SECONDS):
                await asyncio.gather(*(socket.close_for_restart() for socket in set(self.sockets)))
                while self._must_finish:
                    await asyncio.wait(self._must_finish)
                await self.checkpoints.flush()
                await self.relay.drain()
        except TimeoutError:
            logger.warning("Stopping with sessions that the database has not taken.")
        # A finished task stays listed until the event loop's next turn.
        while tasks := [task for task in self._tasks | self._must_finish if not task.done()]:
            await cancel_and_wait(tasks)
        if self.redis_link:
            with suppress(TimeoutError):
                async with asyncio.timeout(1):
                    await self.relay.close()
                    await self.redis_link.close()

    def forget(self) -> None:
        """Discard a closed hub. A stopping server keeps its hub, so late sockets are refused."""
        del self._hubs[self.loop]
        for thread in (self._write_thread, self._read_thread, self._query_thread):
            thread.submit(connections.close_all)
            thread.shutdown()

    def _reap(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        self._must_finish.discard(task)
        if not task.cancelled() and (error := task.exception()):
            report("A background task", error)
