"""What `serve` does before it listens. Each refusal leaves the data as it was."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from blockfall_site import data_folder
from blockfall_site.database import problems, sqlite
from blockfall_site.models import LastRun, Release, key_digest
from blockfall_site.server import trusted_time

_MIGRATION_LOCK = 0xB10CFA11
_NO_LOCKS = {errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP}


def take_data_folder(while_serving: ExitStack) -> None:
    """Locks the data folder and migrates the database. Raises CommandError or DatabaseError."""
    folder, database = settings.DATA_DIR, sqlite.database_file()
    # Without Redis, neither server would hear the other ask for a session or tell of a score.
    in_use = partial(data_folder.in_use, folder, database, alone=not settings.REDIS_URL)
    try:
        with _one_server_at_a_time():
            with in_use():
                if database:
                    data_folder.try_writing(database.parent)
                    _check_leftovers(database)
            # An upgrade takes the folder for itself, even from servers that could share it.
            call_command("migrate", interactive=False, verbosity=0)
            while_serving.enter_context(in_use())
            Release.objects.update(key_digest=key_digest())
    except data_folder.InUseError as taken:
        raise CommandError(
            f"Another Blockfall is using {taken}, so stop that one, give this one its own "
            "BLOCKFALL_DATA_DIR and database, or give both the same REDIS_URL."
        ) from None
    except OSError as error:
        if error.errno in _NO_LOCKS:
            raise CommandError(
                f"Files in {folder} cannot be locked, so {problems.LOCAL_DISK}."
            ) from None
        raise CommandError(
            f"Cannot write in {Path(error.filename).parent if error.filename else folder} "
            f"({error.strerror}), so free some space on its disk or check the folder."
        ) from None


def note_address(origin: str) -> str:
    """Records the address that the host is about to be given, and gives the one before it."""
    last = trusted_time.last_run(timezone.now())
    LastRun.objects.update(address=urlsplit(origin).hostname)
    return last.address


def close_connections() -> None:
    """Closes the connections used for migrating, so that the next ones get time-outs."""
    connection.close()
    if pool := getattr(connection, "pool", None):
        pool.connection_class.with_timeouts = True
        pool.drain()


@contextmanager
def _one_server_at_a_time() -> Iterator[None]:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
    else:
        with data_folder.in_turn(settings.DATA_DIR / "migrate.lock"):
            yield


def _check_leftovers(database: Path) -> None:
    """Raises CommandError if the database is damaged when read with the log files beside it.

    Call before any write: SQLite would fold another database's log into a copied one.
    """
    if not (database.exists() and (files := sqlite.log_files(database))):
        return
    try:
        sqlite.check_whole(database)
    except sqlite3.OperationalError as error:
        raise CommandError(problems.explain(error)) from None
    except sqlite3.DatabaseError as error:
        raise CommandError(
            f"{problems.explain(error)} If it was copied here, the cause is the old one's "
            f"{' and '.join(file.name for file in files)} beside it."
        ) from None
