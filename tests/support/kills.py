"""Kills the server, as far as the database can tell, and starts it again."""

from contextlib import contextmanager, suppress
from unittest import mock

from django.db.backends.utils import CursorWrapper

from contests.nights import changing
from games.live import ownership
from games.live.hub import Hub
from games.storage import database

DEAD_SERVER = "killed"


class Killed(BaseException):
    """Nothing catches it, so nothing runs after it but the rollbacks."""


@contextmanager
def killed_after(writes):
    """The block gets no further than that many writes, and no turn hears from it."""
    execute = CursorWrapper._execute_with_wrappers

    def counting(cursor, sql, *args, **kwargs):
        nonlocal writes
        if sql.startswith(("INSERT", "UPDATE", "DELETE")) and (writes := writes - 1) < 0:
            raise Killed
        return execute(cursor, sql, *args, **kwargs)

    with (
        mock.patch.object(CursorWrapper, "_execute_with_wrappers", counting),
        mock.patch.object(Hub, "follow_up"),
        suppress(Killed),
    ):
        yield


def held_by_a_dead_server(session):
    """Gives the claim's epoch."""
    session.refresh_from_db()
    claim = database.claim(
        session.pk, None, reconnect=False, oust=session.epoch, server=DEAD_SERVER
    )
    return claim.session.epoch


def no_patience():
    """Nobody will answer for a dead server, so there is no need to wait."""
    return mock.patch.object(ownership, "PATIENCE_SECONDS", 0.001)


def restart():
    """What a server does in its first seconds."""
    database.free_turns_of({DEAD_SERVER})
    Hub.call(changing.settle_leftovers)
