"""Facts about the backups, kept in a file that outlasts the database and the backup drive."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from blockfall_site import data_folder

_FILE = "backup-notes.json"


@dataclass(frozen=True)
class Notes:
    folders: list[str] = field(default_factory=list)
    """The backup folders used so far. If one is missing, it has been lost and is not just new."""
    serial: int = 0
    """The serial number of the latest backup, in any folder."""
    first_serial: int | None = 0
    """The serial number of the first backup since a restore. None until that backup is made."""
    restored_from: str = ""
    clock: float = 0
    """The timestamp of the last check for a daily backup."""


def read(folder: Path) -> Notes:
    try:
        return Notes(**json.loads((folder / _FILE).read_bytes()))
    except (OSError, ValueError, TypeError):
        return Notes()


def update(folder: Path, **changes: Any) -> None:
    old = read(folder)
    if (new := replace(old, **changes)) == old:
        return
    draft = folder / f"{_FILE}.partial"
    # A full disk here is no reason to make no backup on another.
    with suppress(OSError):
        draft.write_text(json.dumps(asdict(new)))
        data_folder.flush(draft)
        data_folder.rename(draft, folder / _FILE)
