"""Connection options with which a server outlives a restart or a failover of PostgreSQL."""

from typing import Any, ClassVar, Self

import psycopg
from django import db

# The last timeout frees the locks of a client that has vanished.
_TIMEOUTS = (
    "SET lock_timeout = '5s'; SET statement_timeout = '6s'; "
    "SET idle_in_transaction_session_timeout = '8s'"
)


class Connection(psycopg.Connection[Any]):
    # `serve` turns this on once it has migrated. Migrations and commands may rightly take long.
    with_timeouts: ClassVar[bool] = False

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        connection = super().connect(*args, **kwargs)
        if cls.with_timeouts:
            connection.execute(_TIMEOUTS)
        return connection

    def execute(self, *args: Any, **kwargs: Any) -> Any:
        """Runs a query, and drains the pool if this connection turns out to be broken.

        The pool tests each connection with this method before lending it.
        """
        try:
            return super().execute(*args, **kwargs)
        except psycopg.OperationalError:
            # The others are broken too, and the pool would pause for longer after trying each.
            if self.broken and (pool := getattr(db.connection, "pool", None)):
                pool.drain()
            raise


OPTIONS = {
    "connect_timeout": 3,
    # A server whose machine has gone silent is given up on after about six seconds.
    "keepalives_idle": 3,
    "keepalives_interval": 1,
    "keepalives_count": 3,
    "tcp_user_timeout": 6000,
    "pool": {
        "connection_class": Connection,
        "min_size": 1,
        "max_size": 10,
        "timeout": 5,
        # Otherwise its pauses between tries double for minutes. The next request starts afresh.
        "reconnect_timeout": 1,
    },
}
