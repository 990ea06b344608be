"""The backups that nobody has to ask for, and how many of them are kept."""

import re
import shutil
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.template.defaultfilters import filesizeformat
from django.utils import timezone

from blockfall_site import __version__, data_folder
from blockfall_site.backups import files
from blockfall_site.database import sqlite


class Occasion(StrEnum):
    DAILY = "daily"
    UPGRADE = "before-upgrade"
    REQUEST = "on-request"


EVERY = timedelta(days=1)
MOST_COPIES = {Occasion.DAILY: 7, Occasion.UPGRADE: 3, Occasion.REQUEST: 3}
MOST_BYTES = 2 * 1024**3
# This is also how long a deleted account can live on in them.
KEPT_FOR = timedelta(days=30)

# Whatever else is in the folder is somebody's own, and is left alone.
_NAME = re.compile(rf"({'|'.join(Occasion)})-\d{{4}}-\d\d-\d\d-\d{{6}}\.sqlite3")
_LAST_FAILURE = "backups.last-failure"


class BackupError(OSError):
    """Its text names the cause and the way out."""


class Backup(NamedTuple):
    file: Path
    occasion: Occasion
    version: str
    made_at: datetime
    size: int


def kept(now: datetime) -> list[Backup]:
    """Those that open, the latest first. One that a wrong clock dated ahead is as old as that."""
    backups = []
    for file, occasion in _named_as_ours():
        with suppress(OSError, sqlite3.Error), sqlite.reading(file) as opened:
            if label := files.label_of(opened):
                size = file.stat().st_size
                backups.append(Backup(file, occasion, label.version, label.made_at, size))
    return sorted(backups, key=lambda backup: abs(now - backup.made_at))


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
        daily = [each for each in kept(now) if each.occasion is Occasion.DAILY]
        if has_data(database) and not (daily and abs(now - daily[0].made_at) < EVERY):
            _back_up(database, Occasion.DAILY, now)
        _delete(each.file for each in kept(now) if abs(now - each.made_at) > KEPT_FOR)


def back_up_before_upgrade(database: Path, now: datetime) -> Path | None:
    """Gives the copy. An upgrade that is tried again goes on with the one that it has."""
    if not has_data(database):
        return None
    with _attempt():
        for backup in kept(now):
            if (backup.occasion, backup.version) == (Occasion.UPGRADE, __version__):
                with suppress(sqlite3.Error):
                    if _activity(backup.file) == _activity(database):
                        files.check(backup.file)
                        return backup.file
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
        with data_folder.in_turn(settings.DATA_DIR / "backup.lock"):
            drafts = folder.glob(".*.partial*")
            _delete(draft for draft in drafts if _NAME.match(draft.name.removeprefix(".")))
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
    file = folder / f"{occasion}-{timezone.localtime(now):%Y-%m-%d-%H%M%S}.sqlite3"
    files.write(database, file, now)
    _prune(file, now)
    return file


def _prune(checked: Path, now: datetime) -> None:
    """Only ever after a new backup has passed its check."""
    backups = kept(now)
    # On a small disk they must leave room for the next one, and for the database.
    within_reach = shutil.disk_usage(checked.parent).free + sum(each.size for each in backups)
    room, counts, keeping = min(MOST_BYTES, within_reach // 2), Counter[Occasion](), {checked}
    for backup in backups:
        counts[backup.occasion] += 1
        is_recent = abs(now - backup.made_at) <= KEPT_FOR
        if is_recent and counts[backup.occasion] <= MOST_COPIES[backup.occasion]:
            room -= backup.size
            if room >= 0:
                keeping.add(backup.file)
    _delete(file for file, _ in _named_as_ours() if file not in keeping)


def _named_as_ours() -> list[tuple[Path, Occasion]]:
    names = ((file, _NAME.fullmatch(file.name)) for file in settings.BACKUP_DIR.glob("*"))
    return [(file, Occasion(name[1])) for file, name in names if name]


def _activity(database: Path) -> list[object]:
    """What changes when anybody uses the server, and not when a migration runs."""
    queries = [
        "SELECT count(*), max(saved_at), count(voided_at) FROM games_gamesession",
        "SELECT id, password, last_login FROM games_user ORDER BY id",
        "SELECT count(*) FROM contests_contest",
    ]
    with sqlite.reading(database) as opened:
        return [opened.execute(query).fetchall() for query in queries]


def _delete(doomed: Iterator[Path]) -> None:
    for file in list(doomed):
        file.unlink(missing_ok=True)
