"""Where automatic backups go: the usual folder, or a spare one while that cannot be used."""

import os
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from blockfall_site import data_folder
from blockfall_site.backups import notes


def usual() -> Path:
    folder: Path = settings.BACKUP_DIR
    return folder


def spare() -> Path:
    """The backup folder inside the data folder. It is also the usual one, unless another is set."""
    folder: Path = settings.DATA_DIR / data_folder.BACKUPS
    return folder


def in_order() -> list[Path]:
    return list(dict.fromkeys([usual(), spare()]))


def problem(folder: Path) -> str | None:
    """Why the folder cannot be used and what to do, or None. Creates the folder if it is new."""
    try:
        if _has_gone(folder):
            return (
                f"the usual backup folder, {folder}, has gone, so connect its drive, make that "
                "folder again, or name another in BLOCKFALL_BACKUP_DIR"
            )
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        os.scandir(folder).close()
        data_folder.try_writing(folder)
    except OSError as error:
        return explain(folder, error)
    return None


def explain(folder: Path, error: OSError) -> str:
    way_out = f"let {user()} use it" if isinstance(error, PermissionError) else "check its disk"
    return (
        f"{folder} cannot be used ({error.strerror}), so {way_out} or name another folder in "
        "BLOCKFALL_BACKUP_DIR"
    )


def user() -> str:
    """The system user that runs this process, as a phrase for messages."""
    with suppress(ImportError, KeyError):
        import pwd  # noqa: PLC0415

        return f"the user {pwd.getpwuid(os.geteuid()).pw_name}"
    return "this user"


def remember(folder: Path) -> None:
    known = notes.read(settings.DATA_DIR).folders
    notes.update(settings.DATA_DIR, folders=sorted({*known, str(folder)}))


def _has_gone(folder: Path) -> bool:
    """True if a backup folder that was used before is missing, as when its drive is unplugged.

    Creating it again would put it under an empty mount point, on the wrong disk.
    """
    if folder == spare() or folder.exists():
        return False
    # The folder's name changes with the secret key, so compare its parent, which the owner set.
    known = map(Path, notes.read(settings.DATA_DIR).folders)
    ours = [each for each in known if each.parent == folder.parent and each != spare()]
    return folder in ours or (bool(ours) and not any(each.exists() for each in ours))
