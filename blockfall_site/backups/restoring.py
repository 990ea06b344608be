"""Puts a backup in the place of the database and the key. Stopped at any step, it loses nothing.

The files cannot be swapped in one step, so the new ones are first made ready in a folder of their
own. One rename there decides, and whichever command runs next does the rest.
"""

import secrets
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from blockfall_site import __version__, data_folder
from blockfall_site.backups import files, notes
from blockfall_site.database import sqlite
from blockfall_site.database.releases import Origin

_UNCHECKED, _CHECKED, _NEW_KEY = "unchecked", "checked", "new-key"


class Restored(NamedTuple):
    label: files.Label | None
    replaced: Path | None
    """The folder that holds the replaced database and key."""


def restore(backup: Path, database: Path, key_file: Path) -> Restored:
    """Replaces the database and the secret key with a backup's. Raises OSError or sqlite3.Error."""
    finish(database, key_file)
    folder = _workplace(database)
    folder.mkdir(mode=0o700)
    try:
        # Checked and brought into one file as a copy, so that the backup is never written to.
        copy = folder / _UNCHECKED
        for part in [backup, *sqlite.log_files(backup)]:
            shutil.copyfile(part, f"{copy}{part.name.removeprefix(backup.name)}")
        if label := _prepare(copy):
            _write_key(folder / _NEW_KEY, label.secret_key.encode())
        data_folder.flush(copy)
        data_folder.rename(copy, folder / _CHECKED)
    finally:
        replaced = finish(database, key_file)
    notes.update(key_file.parent, restored_from=str(backup.absolute()))
    return Restored(label, replaced)


def is_unfinished(database: Path) -> bool:
    return _workplace(database).exists()


def finish(database: Path, key_file: Path) -> Path | None:
    """Completes a restore whose backup had passed its checks, and clears away any other."""
    folder = _workplace(database)
    if not folder.exists():
        return None
    sqlite.delete(folder / _UNCHECKED)
    if (folder / _CHECKED).exists():
        _swap_key(folder, key_file)
        for old in [*sqlite.log_files(database), database]:
            if (folder / old.name).exists():
                # Some program has made an empty one since the real one was moved.
                old.unlink(missing_ok=True)
            elif old.exists():
                data_folder.rename(old, folder / old.name)
        # The backups so far are of the data that is being replaced.
        notes.update(key_file.parent, first_serial=None, restored_from="")
        data_folder.rename(folder / _CHECKED, database)
    (folder / _NEW_KEY).unlink(missing_ok=True)
    if not any(folder.iterdir()):
        folder.rmdir()
        return None
    name = f"replaced-{datetime.now().astimezone():%Y-%m-%d}-{secrets.token_hex(4)}"
    return data_folder.rename(folder, folder.with_name(name))


def _workplace(database: Path) -> Path:
    return database.with_name(f"{database.name}.restoring")


def _prepare(copy: Path) -> files.Label | None:
    with closing(sqlite3.connect(copy, isolation_level=None)) as opened:
        opened.execute("PRAGMA journal_mode=DELETE")
        files.check(copy)
        if newer := Origin.read(opened.cursor(), sqlite.tables(opened)).newer_release():
            raise sqlite3.NotSupportedError(f"it is from {newer}, and this is {__version__}")
        label = files.label_of(opened)
        files.remove_label(opened)
    return label


def _swap_key(folder: Path, key_file: Path) -> None:
    """Installs the backup's secret key, and keeps the old one in `folder`.

    It copies and does not rename, because the database may be on another disk than the key.
    """
    if not (folder / _NEW_KEY).exists():
        return
    key = (folder / _NEW_KEY).read_bytes()
    if key_file.exists() and (old := key_file.read_bytes()) != key:
        _write_key(folder / key_file.name, old)
    draft = key_file.with_suffix(".partial")
    _write_key(draft, key)
    data_folder.rename(draft, key_file)


def _write_key(file: Path, key: bytes) -> None:
    file.touch(mode=0o600)
    file.write_bytes(key)
    data_folder.flush(file)
