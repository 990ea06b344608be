"""The folder that holds the SQLite database: whether it can be written, and who is using it."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.db import connection

# About what a save adds to SQLite's log.
_TRIAL_BYTES = 64 * 1024


class InUseError(Exception):
    pass


def database_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def leftovers(database: Path) -> list[Path]:
    """SQLite's log, which outlives a server that is killed and belongs to that database alone."""
    beside = (database.with_name(f"{database.name}-{kind}") for kind in ["wal", "shm", "journal"])
    return [file for file in beside if file.exists()]


def try_writing(folder: Path) -> None:
    """Raises OSError if the disk is full or the folder read-only."""
    with tempfile.TemporaryFile(dir=folder) as trial:
        trial.write(bytes(_TRIAL_BYTES))


def reading(database: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{database.resolve().as_uri()}?mode=ro", uri=True))


def check_whole(database: Path) -> None:
    """Raises sqlite3.Error with what is wrong. It changes nothing."""
    with reading(database) as opened:
        (verdict,) = opened.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(
            f"database disk image is malformed: {' '.join(verdict.split())}"
        )


@contextmanager
def in_use(*, alone: bool) -> Iterator[None]:
    """Any number of servers may hold this together. The system lets go for one that is killed."""
    with (settings.DATA_DIR / "in-use.lock").open("a+") as file:
        if not locks.lock(file, (locks.LOCK_EX | locks.LOCK_NB) if alone else locks.LOCK_SH):
            raise InUseError
        yield
