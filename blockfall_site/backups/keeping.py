"""The folder of automatic backups: what is in it, and what may stay."""

import re
import shutil
import sqlite3
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from enum import StrEnum
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from blockfall_site import data_folder
from blockfall_site.backups import files
from blockfall_site.database import sqlite


class Occasion(StrEnum):
    DAILY = "daily"
    UPGRADE = "before-upgrade"
    REQUEST = "on-request"


MOST_COPIES = {Occasion.DAILY: 7, Occasion.UPGRADE: 3, Occasion.REQUEST: 3}
MOST_BYTES = 2 * 1024**3
# This is also how long a deleted account can live on in them.
KEPT_FOR = timedelta(days=30)

# Whatever else is in the folder is somebody's own, and is left alone.
_NAME = re.compile(rf"({'|'.join(Occasion)})-\d{{4}}-\d\d-\d\d-\d{{6}}\.sqlite3")


class Backup(NamedTuple):
    file: Path
    occasion: Occasion
    version: str
    made_at: datetime
    size: int

    def age(self, now: datetime) -> timedelta:
        """One that a wrong clock dated ahead is as old as that."""
        return abs(now - self.made_at)


def new_file(occasion: Occasion, now: datetime) -> Path:
    folder: Path = settings.BACKUP_DIR
    return folder / f"{occasion}-{timezone.localtime(now):%Y-%m-%d-%H%M%S}.sqlite3"


def kept(now: datetime, folder: Path | None = None) -> list[Backup]:
    """Those that open, the latest first."""
    backups = []
    for file, occasion in _named_as_ours(folder or settings.BACKUP_DIR):
        with suppress(OSError, sqlite3.Error), sqlite.reading(file) as opened:
            if label := files.label_of(opened):
                size = file.stat().st_size
                backups.append(Backup(file, occasion, label.version, label.made_at, size))
    return sorted(backups, key=lambda backup: backup.age(now))


def first_whole(backups: Iterable[Backup]) -> Backup | None:
    """A disk can spoil a backup after it has passed its check."""
    for backup in backups:
        with suppress(OSError, sqlite3.Error):
            _check_once(backup.file, backup.file.stat().st_mtime_ns)
            return backup
    return None


@lru_cache(maxsize=sum(MOST_COPIES.values()))
def _check_once(file: Path, _changed_at: int) -> None:
    files.check(file)


def prune(checked: Path, now: datetime) -> None:
    """Only ever after a new backup has passed its check."""
    backups = [backup for backup in kept(now) if backup.age(now) <= KEPT_FOR]
    # The latest of these is the only way back to the release before, so it stays at any size.
    upgrades = [backup.file for backup in backups if backup.occasion is Occasion.UPGRADE]
    keeping, counts = {checked, *upgrades[:1]}, Counter[Occasion]()
    # On a small disk they must leave room for the next one, and for the database.
    within_reach = shutil.disk_usage(checked.parent).free + sum(each.size for each in backups)
    room = min(MOST_BYTES, within_reach // 2)
    for backup in sorted(backups, key=lambda backup: backup.file not in keeping):
        counts[backup.occasion] += 1
        if counts[backup.occasion] <= MOST_COPIES[backup.occasion]:
            room -= backup.size
            if room >= 0:
                keeping.add(backup.file)
    for file, _ in _named_as_ours(checked.parent):
        if file not in keeping:
            file.unlink(missing_ok=True)


def delete_expired(now: datetime) -> None:
    """Also those that were made before a setting named another folder."""
    for folder in {settings.BACKUP_DIR, settings.DATA_DIR / data_folder.BACKUPS}:
        for backup in kept(now, folder):
            if backup.age(now) > KEPT_FOR:
                backup.file.unlink(missing_ok=True)


def _named_as_ours(folder: Path) -> list[tuple[Path, Occasion]]:
    names = ((file, _NAME.fullmatch(file.name)) for file in folder.glob("*"))
    return [(file, Occasion(name[1])) for file, name in names if name]
