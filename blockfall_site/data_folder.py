"""The data folder: whether it can be written to, and who is using it."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from django.core.files import locks

KEY_FILE = "secret_key"
BACKUPS = "backups"
BACKUP_LOCK = "backup.lock"
# About what a save adds to SQLite's log.
_TRIAL_BYTES = 64 * 1024


class InUseError(Exception):
    """Another process holds the lock. The message is the folder that is in use."""


def try_writing(folder: Path) -> None:
    """Raises OSError if the disk is full or the folder read-only."""
    with tempfile.TemporaryFile(dir=folder) as trial:
        trial.write(bytes(_TRIAL_BYTES))


def flush(file: Path) -> None:
    with file.open("r+b") as opened:
        os.fsync(opened.fileno())


def flush_folder(folder: Path) -> None:
    """Syncs a folder's entries to disk, to survive a power cut. Windows and some shares cannot."""
    with suppress(OSError):
        opened = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(opened)
        finally:
            os.close(opened)


def rename(old: Path, new: Path) -> Path:
    """Renames a file or folder, replacing any file of that name, and syncs the change to disk."""
    old.replace(new)
    for folder in dict.fromkeys([new.parent, old.parent]):
        flush_folder(folder)
    return new


@contextmanager
def in_use(folder: Path, database: Path | None, *, alone: bool) -> Iterator[None]:
    """Locks the data folder and the database, exclusively if `alone`.

    Raises InUseError instead of waiting. The system frees the locks of a killed process.
    """
    paths = [folder / "in-use.lock"]
    if database:
        # Another data folder may name the same file.
        paths.append(Path(f"{database.resolve()}.lock"))
    with ExitStack() as held:
        for path in paths:
            file = held.enter_context(path.open("a+"))
            if not locks.lock(file, (locks.LOCK_EX if alone else locks.LOCK_SH) | locks.LOCK_NB):
                raise InUseError(path.parent)
        yield


@contextmanager
def in_turn(lock_file: Path) -> Iterator[None]:
    """Holds an exclusive lock on the file, waiting for any other process or thread that has it."""
    with lock_file.open("a+") as file:
        locks.lock(file, locks.LOCK_EX)
        yield
