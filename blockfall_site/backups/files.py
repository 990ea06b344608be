"""A backup is a copy of the SQLite database with one more table, its label."""

import errno
import os
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from hashlib import file_digest, sha256
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from blockfall_site import __version__, data_folder
from blockfall_site.database import sqlite

LABEL = "blockfall_backup"


class Label(NamedTuple):
    version: str
    made_at: datetime
    secret_key: str


def write(database: Path, file: Path, now: datetime) -> None:
    """Makes a backup, which gets its name once it is checked. Raises OSError or sqlite3.Error."""
    # The draft's name is the same for every backup, so the next one deletes a killed one's.
    name = f".blockfall-{sha256(bytes(database)).hexdigest()[:8]}.partial"
    local, arriving = database.with_name(name), file.parent / name
    try:
        sqlite.delete(local)
        sqlite.delete(arriving)
        # A local disk is quicker and surer than a share, but a full one must not stop a backup.
        has_room = shutil.disk_usage(database.parent).free > 2 * sqlite.size(database)
        draft = local if has_room else arriving
        _make(database, draft, now)
        try:
            data_folder.rename(draft, file)
        except OSError:
            if draft == arriving:
                raise
            _copy(draft, arriving)
            data_folder.rename(arriving, file)
    finally:
        sqlite.delete(local)
        sqlite.delete(arriving)


def reading(file: Path) -> closing[sqlite3.Connection]:
    """Opens a backup without locks, which it does not need, since nothing writes to it."""
    return sqlite.reading(file, "immutable=1")


def check(file: Path) -> None:
    """Raises sqlite3.Error, with the cause, unless the file is an intact Blockfall database."""
    with reading(file) as opened:
        sqlite.check_opened(opened)
        if not sqlite.tables(opened) >= {"django_migrations", "games_gamesession"}:
            raise sqlite3.DatabaseError("it is not a Blockfall database")


def label_of(opened: sqlite3.Connection) -> Label | None:
    """Reads a backup's label. None for backups from 1.0.0, which have no label."""
    try:
        if LABEL not in sqlite.tables(opened):
            return None
        query = f"SELECT version, made_at, secret_key FROM {LABEL}"  # noqa: S608
        version, made_at, secret_key = opened.execute(query).fetchone()
        return Label(version, datetime.fromisoformat(made_at).astimezone(UTC), secret_key)
    except (TypeError, ValueError):
        raise sqlite3.DatabaseError("its label is damaged") from None


def remove_label(opened: sqlite3.Connection) -> None:
    opened.execute(f"DROP TABLE IF EXISTS {LABEL}")


def _make(database: Path, draft: Path, now: datetime) -> None:
    draft.touch(mode=0o600, exist_ok=False)
    unlocked = sqlite.uri(draft.absolute(), "nolock=1")
    with closing(sqlite3.connect(database, uri=True)) as original:
        original.execute("VACUUM INTO ?", [unlocked])
    with closing(sqlite3.connect(unlocked, uri=True, isolation_level=None)) as copy:
        copy.execute("PRAGMA journal_mode=OFF")
        # It has one already if the database is a backup that was copied into place.
        remove_label(copy)
        copy.execute(
            f"CREATE TABLE {LABEL} AS SELECT ? AS version, ? AS made_at, ? AS secret_key",
            [__version__, now.isoformat(), settings.SECRET_KEY],
        )
    check(draft)
    data_folder.flush(draft)


def _copy(original: Path, copy: Path) -> None:
    """Copies a file to another disk, and reads it back from there."""
    copy.touch(mode=0o600, exist_ok=False)
    shutil.copyfile(original, copy)
    data_folder.flush(copy)
    if _digest(copy) != _digest(original):
        raise OSError(errno.EIO, "a copy there did not read back as it was written")


def _digest(file: Path) -> bytes:
    with file.open("rb") as opened:
        if hasattr(os, "posix_fadvise"):
            # Otherwise the answer would come from memory, and say nothing about the disk.
            os.posix_fadvise(opened.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        return file_digest(opened, "sha256").digest()
