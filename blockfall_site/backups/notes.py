"""What the data folder remembers about its backups, for when they or the database are away."""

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
    """Those that have been in use. One that is missing has gone, and is not just new."""
    serial: int = 0
    """That of the latest backup, wherever it is."""
    first_serial: int | None = 0
    """That of the first backup since a restore, and None until it is made."""
    restored_from: str = ""
    clock: float = 0
    """What the time was when the daily backup was last seen to."""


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
