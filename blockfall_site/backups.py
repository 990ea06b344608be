"""Copies the SQLite database out and back in. Stopped at any step, it leaves whole data."""

import os
import secrets
import shutil
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from blockfall_site import data_folder

# In the folder of a restore: the backup while it is being checked, and once it has passed.
_UNCHECKED, _CHECKED = "unchecked", "checked"


def back_up(database: Path, file: Path) -> None:
    """Raises OSError or sqlite3.Error. The file gets its name only once it is whole."""
    if os.path.lexists(file):
        raise FileExistsError("File exists")
    draft = file.with_name(f".{file.name}.partial")
    _delete(draft)
    try:
        # Private, because it holds password hashes.
        draft.touch(mode=0o600, exist_ok=False)
        with closing(sqlite3.connect(database)) as opened:
            opened.execute("VACUUM INTO ?", [str(draft.resolve())])
        _flush(draft)
        draft.rename(file)
    finally:
        _delete(draft)


def restore(database: Path, backup: Path) -> Path | None:
    """Raises OSError or sqlite3.Error. Gives the folder that has what was replaced, if anything."""
    finish_restore(database)
    folder = _restore_folder(database)
    folder.mkdir(mode=0o700)
    try:
        # Checked and brought into one file as a copy, so that the backup is never written to.
        copy = folder / _UNCHECKED
        for part in [backup, *data_folder.leftovers(backup)]:
            shutil.copyfile(part, f"{copy}{part.name.removeprefix(backup.name)}")
        with closing(sqlite3.connect(copy)) as opened:
            opened.execute("PRAGMA journal_mode=DELETE")
        data_folder.check_whole(copy)
        _check_is_ours(copy)
        _flush(copy)
        # The database and its log cannot be swapped in one step, so this one decides.
        copy.rename(folder / _CHECKED)
    finally:
        kept = finish_restore(database)
    return kept


def finish_restore(database: Path) -> Path | None:
    """Completes a restore whose backup had passed its checks, and clears away any other."""
    folder = _restore_folder(database)
    if not folder.exists():
        return None
    _delete(folder / _UNCHECKED)
    if (folder / _CHECKED).exists():
        for old in [*data_folder.leftovers(database), database]:
            if (folder / old.name).exists():
                # A command has made an empty one since the real one was moved.
                old.unlink(missing_ok=True)
            elif old.exists():
                old.rename(folder / old.name)
        (folder / _CHECKED).rename(database)
    if not any(folder.iterdir()):
        folder.rmdir()
        return None
    name = f"replaced-{timezone.localtime():%Y-%m-%d}-{secrets.token_hex(4)}"
    return folder.rename(folder.with_name(name))


def is_being_restored(database: Path) -> bool:
    return (_restore_folder(database) / _CHECKED).exists()


def unknown_migrations(applied: Iterable[tuple[str, str]]) -> list[str]:
    """Those that only a newer release can have made."""
    loader = MigrationLoader(None)
    unknown = set(applied) - loader.disk_migrations.keys()
    # The record of an app that is no longer installed does no harm.
    return sorted(f"{app}.{name}" for app, name in unknown if app in loader.migrated_apps)


def _restore_folder(database: Path) -> Path:
    return database.with_name(f"{database.name}.restoring")


def _check_is_ours(backup: Path) -> None:
    with data_folder.reading(backup) as database:
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        if not tables >= {"django_migrations", "games_gamesession"}:
            raise sqlite3.DatabaseError("it is not a Blockfall database")
        if unknown_migrations(database.execute("SELECT app, name FROM django_migrations")):
            raise sqlite3.DatabaseError("a newer Blockfall made it, so upgrade first")


def _flush(file: Path) -> None:
    with file.open("r+b") as opened:
        os.fsync(opened.fileno())


def _delete(database: Path) -> None:
    for file in [*data_folder.leftovers(database), database]:
        file.unlink(missing_ok=True)
