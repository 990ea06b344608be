import os
import sqlite3
import stat
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from blockfall_site import data_folder, environment
from blockfall_site.backups import folders, postgresql, restoring
from blockfall_site.database.sqlite import database_file

_LOSS = (
    "guests lose their scores, hosts lose their nights, and everyone has to sign in again. "
    "Accounts keep everything."
)


class Command(BaseCommand):
    help = "Put a backup in the place of the database and the key, and keep what it replaces."
    # They might open the database, which may be the very thing that is broken.
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        database, file = database_file(), Path(os.path.expanduser(file))  # noqa: PTH111
        key_file = settings.DATA_DIR / data_folder.KEY_FILE
        if database is None:
            raise CommandError(f"This command restores SQLite only. {postgresql.how_to_restore()}")
        _check_readable(file, database)
        try:
            with data_folder.in_use(settings.DATA_DIR, database, alone=True):
                label, replaced = restoring.restore(file, database, key_file)
        except data_folder.InUseError as folder:
            raise CommandError(f"A server is using {folder}. Stop it first.") from None
        except OSError as error:
            raise CommandError(
                f"Cannot restore {file}: {error}, so check its disk, and that {database.parent} "
                f"has room and belongs to {folders.user()}."
            ) from None
        except sqlite3.NotSupportedError as error:
            raise CommandError(f"Cannot restore {file}: {error}, so upgrade first.") from None
        except sqlite3.Error as error:
            raise CommandError(f"Cannot restore {file}: {error}, so name another backup.") from None

        self.stdout.write(f"Restored {file} as {database}")
        if replaced and (replaced / database.name).exists():
            self.stdout.write(f"What it replaced is in {replaced}")
        if label is None:
            self.stdout.write(
                f"This backup has no secret key. If it is from another data folder, copy that "
                f"folder's {key_file.name} to {key_file}. Otherwise {_LOSS}"
            )
        elif environment.given_secret_key() not in {"", label.secret_key}:
            self.stdout.write(
                f"BLOCKFALL_SECRET_KEY is not this backup's key, which is now in {key_file}. "
                f"Unset it before you start the server. Otherwise {_LOSS}"
            )


def _check_readable(file: Path, database: Path) -> None:
    try:
        if not stat.S_ISREG(file.stat().st_mode):
            raise CommandError(f"{file} is not a file. Name one backup.")
        if database.exists() and file.samefile(database):
            raise CommandError(f"{file} is the database itself. Name the backup.")
        file.open("rb").close()
    except FileNotFoundError:
        raise CommandError(f"There is no file at {file}. Check the name, and its drive.") from None
    except OSError as error:
        raise CommandError(
            f"Cannot read {file} ({error.strerror}), so copy it to where {folders.user()} can "
            "read it, and restore that copy."
        ) from None
