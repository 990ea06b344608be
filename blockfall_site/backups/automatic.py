"""Makes the backups that go into the backup folder: daily, before an upgrade, and on request."""

import logging
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import TypeVar

from django.conf import settings
from django.core.cache import cache
from django.template.defaultfilters import filesizeformat

from blockfall_site import __version__, data_folder
from blockfall_site.backups import files, folders, notes, retention
from blockfall_site.backups.retention import Occasion
from blockfall_site.database import sqlite
from blockfall_site.database.releases import Origin

logger = logging.getLogger(__name__)

EVERY = timedelta(days=1)

# Servers that share a data folder read the clock before they wait their turn.
_CLOCK_SLACK_SECONDS = 60
_LAST_FAILURE = "backups.last-failure"
_T = TypeVar("_T")


class BackupError(OSError):
    """No backup could be made. The message names the cause and the remedy."""


def last_failure() -> str | None:
    """Why this server's latest attempt failed, unless `folders.problem` tells that."""
    return cache.get(_LAST_FAILURE)  # type: ignore[no-any-return]


def room_needed(database: Path) -> int:
    """The free bytes that a backup needs: one copy, and as much again for games or a migration."""
    return 2 * sqlite.size(database)


def has_data(database: Path) -> bool:
    """True if the database has any user, player or contest.

    An empty one is not backed up, because its copies would push good ones out.
    """
    with sqlite.reading(database) as opened:
        tables = sqlite.tables(opened) & {"games_user", "games_player", "contests_contest"}
        return any(opened.execute(f"SELECT 1 FROM {each}").fetchone() for each in tables)  # noqa: S608


def back_up_if_due(now: datetime, trusted: datetime) -> None:
    """Makes the day's backup, and then deletes those that are too old at the time `trusted`."""
    if (database := sqlite.database_file()) is None:
        return

    def daily(folder: Path) -> Path | None:
        is_due = has_data(database) and _is_due(folder, now)
        file = _back_up(database, folder, Occasion.DAILY, now) if is_due else None
        notes.update(settings.DATA_DIR, clock=now.timestamp())
        retention.delete_old(now, trusted)
        return file

    _in_a_folder(daily)


def back_up_before_upgrade(database: Path, now: datetime) -> Path | None:
    """Backs up the database, unless it is empty, and returns the backup's path.

    An upgrade that is tried again reuses its earlier backup, if that still has all the data.
    """

    def copy(folder: Path) -> Path:
        wanted = (Occasion.UPGRADE, __version__)
        earlier = retention.first_good(
            each for each in retention.current() if (each.occasion, each.version) == wanted
        )
        with suppress(sqlite3.Error):
            if earlier and _has_everything(earlier.file, database):
                return earlier.file
        return _back_up(database, folder, Occasion.UPGRADE, now)

    return _in_a_folder(copy) if has_data(database) else None


def back_up_on_request(database: Path, now: datetime) -> Path:
    return _in_a_folder(lambda folder: _back_up(database, folder, Occasion.REQUEST, now))


def _is_due(folder: Path, now: datetime) -> bool:
    # A computer with no clock battery may start at the same time every day.
    if notes.read(settings.DATA_DIR).clock - now.timestamp() > _CLOCK_SLACK_SECONDS:
        return True
    dailies = (each for each in retention.current(folder) if each.occasion is Occasion.DAILY)
    latest = next(dailies, None)
    return not (latest and abs(now - latest.made_at) < EVERY and latest.is_good())


def _in_a_folder(work: Callable[[Path], _T]) -> _T:
    """Runs `work` in the usual backup folder, or else in the spare one. Raises BackupError."""
    causes: list[str] = []
    failure = None
    for folder in folders.in_order():
        if problem := folders.problem(folder):
            causes.append(problem)
            continue
        try:
            # Servers that share the data folder take turns.
            with data_folder.in_turn(settings.DATA_DIR / data_folder.BACKUP_LOCK):
                folders.remember(folder)
                result = work(folder)
        except (OSError, sqlite3.Error) as error:
            causes.append(failure := _explain(folder, error))
            continue
        if causes:
            logger.warning("Backups go into %s for now: %s.", folder, causes[0])
        cache.set(_LAST_FAILURE, failure, timeout=None)
        return result
    cache.set(_LAST_FAILURE, failure, timeout=None)
    raise BackupError("; and ".join(dict.fromkeys(causes)))


def _explain(folder: Path, error: OSError | sqlite3.Error) -> str:
    if isinstance(error, BackupError):
        return str(error)
    if isinstance(error, sqlite3.Error):
        return (
            f"no whole copy could be made ({error}), so check the disk of {settings.DATA_DIR}, "
            "or `restore` a backup if the database is damaged"
        )
    if error.filename and not Path(error.filename).is_relative_to(folder):
        return (
            f"{error.filename} cannot be written ({error.strerror}), so check its disk and that "
            f"it belongs to {folders.user()}"
        )
    return folders.explain(folder, error)


def _back_up(database: Path, folder: Path, occasion: Occasion, now: datetime) -> Path:
    needed, free = room_needed(database), shutil.disk_usage(folder).free
    if free < needed:
        raise BackupError(
            f"a backup needs {filesizeformat(needed)} and the disk of {folder} has "
            f"{filesizeformat(free)} free, so make room or name a folder on another disk in "
            "BLOCKFALL_BACKUP_DIR"
        )
    file = retention.new_file(folder, occasion, now)
    files.write(database, file, now)
    retention.prune(folder)
    return file


def _has_everything(copy: Path, database: Path) -> bool:
    with files.reading(copy) as old, sqlite.reading(database) as new:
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
