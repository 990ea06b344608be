"""Reads, checks and deletes SQLite's files directly, without Django's connection."""

import os
import sqlite3
from contextlib import closing
from hashlib import sha256
from pathlib import Path, PurePath
from urllib.parse import quote

from django.db import connection


def database_file() -> Path | None:
    """The path of the SQLite database, or None on PostgreSQL."""
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def log_files(database: Path) -> list[Path]:
    """The log files beside a database. They outlive a killed server, and fit no other database."""
    beside = (database.with_name(f"{database.name}-{kind}") for kind in ["wal", "shm", "journal"])
    return [file for file in beside if file.exists()]


def delete(database: Path) -> None:
    for file in [*log_files(database), database]:
        file.unlink(missing_ok=True)


def uri(absolute: PurePath, options: str) -> str:
    """The file's URI for SQLite. `as_uri` would give a Windows share a host, which is refused."""
    path = quote(os.fsencode(absolute.as_posix()), safe="/:")
    return f"file://{path if path.startswith('/') else f'/{path}'}?{options}"


def reading(database: Path, *options: str) -> closing[sqlite3.Connection]:
    name = uri(database.absolute(), "&".join(["mode=ro", *options]))
    return closing(sqlite3.connect(name, uri=True))


def tables(opened: sqlite3.Connection) -> set[str]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table'"
    return {name for (name,) in opened.execute(query)}


def digest(opened: sqlite3.Connection, of_tables: set[str]) -> str:
    """A hash of all rows in these tables, for comparing two databases."""
    rows = sha256()
    for table in sorted(of_tables):
        for row in opened.execute(f'SELECT * FROM "{table}"'):  # noqa: S608
            rows.update(repr((table, row)).encode())
    return rows.hexdigest()


def size(database: Path) -> int:
    """The bytes that a copy would take, with whatever is still in the log."""
    with reading(database) as opened:
        pages, free, page_size = (
            opened.execute(f"PRAGMA {figure}").fetchone()[0]
            for figure in ["page_count", "freelist_count", "page_size"]
        )
    return int((pages - free) * page_size)


def check_whole(database: Path) -> None:
    """Checks the database's integrity, read-only. Raises sqlite3.Error with what is wrong."""
    with reading(database) as opened:
        check_opened(opened)


def check_opened(opened: sqlite3.Connection) -> None:
    try:
        (verdict,) = opened.execute("PRAGMA quick_check(1)").fetchone()
    except UnicodeDecodeError:
        # SQLite's complaint quotes the damaged bytes.
        verdict = "its schema cannot be read"
    if verdict != "ok":
        error = sqlite3.DatabaseError(
            f"database disk image is malformed: {' '.join(verdict.split())}"
        )
        error.sqlite_errorname = "SQLITE_CORRUPT"
        raise error
