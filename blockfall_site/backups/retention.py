"""Which automatic backups there are, and which of them may stay.

Their order is that of the serial numbers in their names, which needs no clock and no file to open.
One that fails its check may only be out of reach for a moment. So it takes no good one's place,
and is deleted only if it would have been as a good one.
"""

import re
import shutil
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from enum import StrEnum
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from blockfall_site.backups import files, folders, notes


class Occasion(StrEnum):
    DAILY = "daily"
    UPGRADE = "before-upgrade"
    REQUEST = "on-request"


MOST_COPIES = {Occasion.DAILY: 7, Occasion.UPGRADE: 3, Occasion.REQUEST: 3}
MOST_BYTES = 2 * 1024**3
KEPT_FOR = timedelta(days=30)
KEPT_AT_ANY_AGE = 3

# Whatever else is in the folder is somebody's own, and is left alone.
_NAME = re.compile(rf"({'|'.join(Occasion)})-(\d{{4}}-\d\d-\d\d-\d{{6}})(?:-no(\d+))?\.sqlite3")
_TIME = "%Y-%m-%d-%H%M%S"


class Backup(NamedTuple):
    file: Path
    occasion: Occasion
    serial: int
    """Its place in the order of backups. 0 for 1.4.0 and before, which are ordered by time."""
    made_at: datetime
    version: str = ""
    """The release that made it. Empty if its label cannot be read."""
    size: int = 0

    def is_good(self) -> bool:
        """Whether it passes its check. A disk can spoil a backup long after it was made."""
        try:
            status = self.file.stat()
            _check_once(self.file, status.st_size, status.st_mtime_ns)
        except (OSError, sqlite3.Error):
            return False
        return bool(self.version)


def on_disk(*within: Path) -> list[Backup]:
    """The backups in these folders (by default, in all), damaged ones included, latest first."""
    backups: list[Backup] = []
    for folder in within or folders.in_order():
        with suppress(OSError):
            backups += _found_in(folder)
    return sorted(backups, key=lambda backup: (backup.serial, backup.made_at), reverse=True)


def current(*within: Path) -> list[Backup]:
    """The backups of the current data: `on_disk`, without those from before the last restore."""
    first = notes.read(settings.DATA_DIR).first_serial
    return (
        [] if first is None else [backup for backup in on_disk(*within) if backup.serial >= first]
    )


def first_good(backups: Iterable[Backup]) -> Backup | None:
    return next(filter(Backup.is_good, backups), None)


def new_file(folder: Path, occasion: Occasion, now: datetime) -> Path:
    """Reserves the next serial number, and returns the path for a backup with that number."""
    noted = notes.read(settings.DATA_DIR)
    serial = 1 + max([noted.serial, *(backup.serial for backup in on_disk())])
    first = serial if noted.first_serial is None else noted.first_serial
    notes.update(settings.DATA_DIR, serial=serial, first_serial=first)
    return folder / f"{occasion}-{timezone.localtime(now):{_TIME}}-no{serial}.sqlite3"


def prune(folder: Path) -> None:
    """Deletes backups over the limits on count and size. Call once a new backup is checked."""
    _check_once.cache_clear()
    backups = on_disk(folder)
    good = [backup for backup in backups if backup.is_good()]
    # The latest of these is the only way back to the release before, so it stays at any size.
    upgrades = [backup for backup in backups if backup.occasion is Occasion.UPGRADE]
    staying = {*_through_good(backups, 1), *_through_good(upgrades, 1)}
    # On a small disk they must leave room for the next one, and for the database.
    within_reach = shutil.disk_usage(folder).free + sum(backup.size for backup in backups)
    room = min(MOST_BYTES, within_reach // 2)
    counts = Counter[Occasion]()
    for backup in sorted(backups, key=lambda backup: backup not in staying):
        is_wanted = counts[backup.occasion] < MOST_COPIES[backup.occasion]
        if is_wanted and backup in good:
            counts[backup.occasion] += 1
            room -= backup.size
        if backup not in staying and not (is_wanted and room >= 0):
            _delete(backup)


def delete_old(now: datetime, trusted: datetime) -> None:
    """Deletes backups that are too old at the time `trusted`, except the latest few good ones."""
    backups, old = on_disk(), []
    latest_time = None
    for backup in reversed(backups):
        if backup.made_at <= now:
            # None is older than one that was made before it, whatever its clock said.
            latest_time = max(backup.made_at, latest_time or backup.made_at)
            if trusted - latest_time > KEPT_FOR:
                old.append(backup)
    if old:
        # Spare ones are on the data's own disk, so they do not stand in for those on another.
        usual = [backup for backup in backups if backup.file.parent == folders.usual()]
        last = {*_through_good(backups, KEPT_AT_ANY_AGE), *_through_good(usual, KEPT_AT_ANY_AGE)}
        for backup in set(old) - last:
            _delete(backup)


def _through_good(backups: list[Backup], count: int) -> Iterator[Backup]:
    """Yields backups from the start of the list until `count` good ones have been yielded."""
    for backup in backups:
        yield backup
        count -= backup.is_good()
        if not count:
            return


def _delete(backup: Backup) -> None:
    # Windows refuses while a program has it open. It goes the next time.
    with suppress(OSError):
        backup.file.unlink()


@lru_cache(maxsize=2 * sum(MOST_COPIES.values()))
def _check_once(file: Path, _size: int, _changed_at: int) -> None:
    files.check(file)


def _found_in(folder: Path) -> Iterator[Backup]:
    for file in folder.iterdir():
        if name := _NAME.fullmatch(file.name):
            with suppress(ValueError):
                named_at = timezone.make_aware(datetime.strptime(name[2], _TIME))  # noqa: DTZ007
                yield _with_label(Backup(file, Occasion(name[1]), int(name[3] or 0), named_at))


def _with_label(backup: Backup) -> Backup:
    with suppress(OSError, sqlite3.Error), files.reading(backup.file) as opened:
        if label := files.label_of(opened):
            size = backup.file.stat().st_size
            return backup._replace(made_at=label.made_at, version=label.version, size=size)
    return backup
