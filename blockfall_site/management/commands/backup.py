import os
import signal
import sqlite3
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.utils import timezone

from blockfall_site import data_folder
from blockfall_site.backups import files, folders, postgresql
from blockfall_site.database.sqlite import database_file
from blockfall_site.models import Release, key_digest


class Command(BaseCommand):
    help = "Write the SQLite database and the secret key to one new file. Games may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        database, file = database_file(), Path(os.path.expanduser(file))  # noqa: PTH111
        if database is None:
            raise CommandError(f"This command copies SQLite only. {postgresql.how_to_back_up()}")
        if not database.exists():
            raise CommandError(f"There is no database at {database}. Check BLOCKFALL_DATA_DIR.")
        if os.path.lexists(file):
            raise CommandError(f"Cannot create {file}: File exists. Name a new file.")
        if _last_served_with_another_key():
            raise CommandError(
                "The server last ran with another secret key, which guests' scores depend on, "
                "so give this command the same BLOCKFALL_SECRET_KEY."
            )
        # As with Ctrl+C, the draft is then cleared away. Windows has no SIGHUP.
        for stop in {signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)}:
            signal.signal(stop, signal.default_int_handler)
        try:
            with data_folder.in_turn(settings.DATA_DIR / data_folder.BACKUP_LOCK):
                files.write(database, file, timezone.now())
        except OSError as error:
            place = Path(error.filename or file).absolute().parent
            raise CommandError(
                f"Cannot create {file}: {error.strerror}, so check that {place} is there, has "
                f"room, and lets {folders.user()} write to it and its files."
            ) from None
        except sqlite3.Error as error:
            raise CommandError(
                f"Cannot copy {database} to {file}: {error}, so check both disks, or `restore` "
                "a backup if the database is damaged."
            ) from None
        self.stdout.write(f"Wrote {file}. It includes the secret key, so keep it private.")


def _last_served_with_another_key() -> bool:
    if Release._meta.db_table not in connection.introspection.table_names():
        return False
    return Release.objects.exclude(key_digest__in=["", key_digest()]).exists()
