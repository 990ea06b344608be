"""The backups that nobody has to ask for, and when each is made."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.cache import cache
from django.template.defaultfilters import filesizeformat

from blockfall_site import __version__, data_folder
from blockfall_site.backups import files, keeping
from blockfall_site.backups.keeping import Occasion
from blockfall_site.database import sqlite
from blockfall_site.database.releases import Origin

EVERY = timedelta(days=1)

_LAST_FAILURE = "backups.last-failure"


class BackupError(OSError):
    """Its text names the cause and the way out."""


def last_failure() -> str | None:
    """Why this server's latest attempt failed, if it did."""
    return cache.get(_LAST_FAILURE)  # type: ignore[no-any-return]


def room_needed(database: Path) -> int:
    """For a copy, and as much again, so that the games or a migration still have some."""
    return 2 * sqlite.size(database)


def has_data(database: Path) -> bool:
    """Copies of an empty database would only push good ones out."""
    with sqlite.reading(database) as opened:
        tables = sqlite.tables(opened) & {"games_user", "games_player", "contests_contest"}
        return any(opened.execute(f"SELECT 1 FROM {each}").fetchone() for each in tables)  # noqa: S608


def back_up_if_due(now: datetime) -> None:
    if (database := sqlite.database_file()) is None:
        return
    with _attempt():
        recent = (each for each in keeping.kept(now) if each.age(now) < EVERY)
        done = keeping.first_whole(each for each in recent if each.occasion is Occasion.DAILY)
        if has_data(database) and not done:
            _back_up(database, Occasion.DAILY, now)
        keeping.delete_expired(now)


def back_up_before_upgrade(database: Path, now: datetime) -> Path | None:
    """Gives the copy. An upgrade that is tried again goes on with the one that it has."""
    if not has_data(database):
        return None
    with _attempt():
        wanted = (Occasion.UPGRADE, __version__)
        copy = keeping.first_whole(
            each for each in keeping.kept(now) if (each.occasion, each.version) == wanted
        )
        with suppress(sqlite3.Error):
            if copy and _has_everything(copy.file, database):
                return copy.file
        return _back_up(database, Occasion.UPGRADE, now)


def back_up_on_request(database: Path, now: datetime) -> Path:
    with _attempt():
        return _back_up(database, Occasion.REQUEST, now)


@contextmanager
def _attempt() -> Iterator[None]:
    """Raises BackupError. Servers that share the folder take turns."""
    folder = settings.BACKUP_DIR
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with data_folder.in_turn(settings.DATA_DIR / data_folder.BACKUP_LOCK):
            yield
    except BackupError as error:
        failure = str(error)
    except OSError as error:
        failure = (
            f"{folder} cannot be written to ({error.strerror}), so mend that or name another "
            "folder in BLOCKFALL_BACKUP_DIR"
        )
    except sqlite3.Error as error:
        failure = (
            f"no whole copy could be made in {folder} ({error}), so check its disk, "
            "or `restore` a backup if the database is damaged"
        )
    else:
        cache.delete(_LAST_FAILURE)
        return
    cache.set(_LAST_FAILURE, failure, timeout=None)
    raise BackupError(failure)


def _back_up(database: Path, occasion: Occasion, now: datetime) -> Path:
    folder: Path = settings.BACKUP_DIR
    needed, free = room_needed(database), shutil.disk_usage(folder).free
    if free < needed:
        raise BackupError(
            f"a backup needs {filesizeformat(needed)} and the disk of {folder} has "
            f"{filesizeformat(free)} free, so make room or name a folder on another disk in "
            "BLOCKFALL_BACKUP_DIR"
        )
    file = keeping.new_file(occasion, now)
    files.write(database, file, now)
    keeping.prune(file, now)
    return file


def _has_everything(copy: Path, database: Path) -> bool:
    with sqlite.reading(copy) as old, sqlite.reading(database) as new:
        tables = sqlite.tables(new) - {files.LABEL}
        if Origin.read(old.cursor(), sqlite.tables(old)) == Origin.read(new.cursor(), tables):
            return sqlite.digest(old, tables) == sqlite.digest(new, tables)
        # The upgrade has begun to rewrite rows. These change only if someone has used the server.
        queries = [
            "SELECT count(*), max(saved_at), count(voided_at) FROM games_gamesession",
            "SELECT id, password, last_login FROM games_user ORDER BY id",
            "SELECT count(*) FROM contests_contest",
        ]
        return all(old.execute(each).fetchall() == new.execute(each).fetchall() for each in queries)
