"""The data folder: whether it can be written to, and who is using it."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.core.files import locks

KEY_FILE = "secret_key"
BACKUPS = "backups"
BACKUP_LOCK = "backup.lock"
# About what a save adds to SQLite's log.
_TRIAL_BYTES = 64 * 1024


class InUseError(Exception):
    """Its text is the folder that is in use."""


def try_writing(folder: Path) -> None:
    """Raises OSError if the disk is full or the folder read-only."""
    with tempfile.TemporaryFile(dir=folder) as trial:
        trial.write(bytes(_TRIAL_BYTES))


@contextmanager
def in_use(folder: Path, database: Path | None, *, alone: bool) -> Iterator[None]:
    """Raises InUseError at once. The system lets go for a process that is killed."""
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
    """Waits for any other process or thread that has it."""
    with lock_file.open("a+") as file:
        locks.lock(file, locks.LOCK_EX)
        yield
