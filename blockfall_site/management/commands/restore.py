import sqlite3
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from blockfall_site import backups, data_folder


class Command(BaseCommand):
    help = "Put a backup in the place of the SQLite database, and keep what it replaces."
    # They might open the database, which may be the very thing that is broken.
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        database, file = data_folder.database_file(), file.expanduser()
        if database is None:
            raise CommandError("This command restores SQLite only. For PostgreSQL, use pg_restore.")
        if not file.is_file():
            raise CommandError(f"There is no file at {file}.")
        if database.exists() and file.samefile(database):
            raise CommandError(f"{file} is the database itself. Name the backup.")
        try:
            with data_folder.in_use(alone=True):
                kept = backups.restore(database, file)
        except data_folder.InUseError:
            raise CommandError(f"A server is using {settings.DATA_DIR}. Stop it first.") from None
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"Cannot restore {file}: {error}.") from None
        self.stdout.write(f"Restored {file} as {database}")
        if kept:
            self.stdout.write(f"What it replaced is in {kept}")
