"""Connections that give up on a silent server, as after a failover, and take their pool along."""

import time
from typing import Any, ClassVar, Self

import psycopg

_CHECK_SECONDS = 1
_QUERY_SECONDS = 6
# The server ends a wait for a lock before the client would, and lets go of a lost client's locks.
_SERVER_LIMITS = "SET lock_timeout = '5s'; SET idle_in_transaction_session_timeout = '8s'"


class Connection(psycopg.Connection[Any]):
    # `serve` turns this on once it has migrated. Migrations and commands may rightly take long.
    impatient: ClassVar[bool] = False
    _checking = False

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        connection = super().connect(*args, **kwargs)
        if cls.impatient:
            connection.execute(_SERVER_LIMITS)
        return connection

    def execute(self, query: Any, *args: Any, **kwargs: Any) -> Any:
        # The pool tries an empty query on each connection before lending it.
        self._checking = query == ""
        try:
            return super().execute(query, *args, **kwargs)
        finally:
            self._checking = False

    def wait(self, gen: Any, *args: Any, **kwargs: Any) -> Any:
        if self.impatient:
            gen = self._within(gen, _CHECK_SECONDS if self._checking else _QUERY_SECONDS)
        try:
            return super().wait(gen, *args, **kwargs)
        finally:
            # The others are no better, and the pool would find that out one request at a time.
            if self.broken and (pool := getattr(self, "_pool", None)):
                pool.drain()

    def _within(self, steps: Any, seconds: int) -> Any:
        """psycopg resumes a query when the socket is ready, and ten times a second if not."""
        give_up_at, ready = time.monotonic() + seconds, None
        while True:
            try:
                waiting_for = steps.send(ready)
            except StopIteration as done:
                return done.value
            ready = yield waiting_for
            if not ready and time.monotonic() > give_up_at:
                self.pgconn.finish()
                raise psycopg.OperationalError(f"the server said nothing for {seconds} s")


POOL = {
    "connection_class": Connection,
    "min_size": 1,
    "max_size": 10,
    "timeout": 5,
    # Otherwise its pauses between tries double for minutes. The next request starts afresh.
    "reconnect_timeout": 1,
}
