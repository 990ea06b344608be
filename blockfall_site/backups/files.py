"""A backup is a copy of the SQLite database with one more table, its label."""

import os
import sqlite3
from contextlib import closing
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from blockfall_site import __version__
from blockfall_site.database import sqlite

LABEL = "blockfall_backup"


class Label(NamedTuple):
    version: str
    made_at: datetime
    secret_key: str


def write(database: Path, file: Path, now: datetime) -> None:
    """Raises OSError or sqlite3.Error. The file gets its name only once it has been checked."""
    # Under one name whatever the file's, so that the next backup clears away a killed one's.
    draft = file.with_name(f".blockfall-{sha256(bytes(database)).hexdigest()[:8]}.partial")
    sqlite.delete(draft)
    try:
        draft.touch(mode=0o600, exist_ok=False)
        with closing(sqlite3.connect(database)) as original:
            original.execute("VACUUM INTO ?", [str(draft.resolve())])
        with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
            copy.execute("PRAGMA journal_mode=OFF")
            # It has one already if the database is a backup that was copied into place.
            remove_label(copy)
            copy.execute(
                f"CREATE TABLE {LABEL} AS SELECT ? AS version, ? AS made_at, ? AS secret_key",
                [__version__, now.isoformat(), settings.SECRET_KEY],
            )
        check(draft)
        flush(draft)
        draft.replace(file)
    finally:
        sqlite.delete(draft)


def check(file: Path) -> None:
    """Raises sqlite3.Error with what is wrong."""
    sqlite.check_whole(file)
    with sqlite.reading(file) as opened:
        if not sqlite.tables(opened) >= {"django_migrations", "games_gamesession"}:
            raise sqlite3.DatabaseError("it is not a Blockfall database")


def label_of(opened: sqlite3.Connection) -> Label | None:
    """Those of 1.0.0 have none."""
    if LABEL not in sqlite.tables(opened):
        return None
    query = f"SELECT version, made_at, secret_key FROM {LABEL}"  # noqa: S608
    version, made_at, secret_key = opened.execute(query).fetchone()
    return Label(version, datetime.fromisoformat(made_at), secret_key)


def remove_label(opened: sqlite3.Connection) -> None:
    opened.execute(f"DROP TABLE IF EXISTS {LABEL}")


def flush(file: Path) -> None:
    with file.open("r+b") as opened:
        os.fsync(opened.fileno())
