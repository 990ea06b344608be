import sqlite3
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from blockfall_site import backups
from blockfall_site.data_folder import database_file


class Command(BaseCommand):
    help = "Write a consistent copy of the SQLite database to a new file. Games may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if (source := database_file()) is None:
            raise CommandError("This command copies SQLite only. For PostgreSQL, use pg_dump.")
        if backups.is_being_restored(source):
            raise CommandError("A restore was cut short. Start the server, which finishes it.")
        if not source.exists():
            raise CommandError(f"There is no database at {source}. Check BLOCKFALL_DATA_DIR.")
        try:
            backups.back_up(source, file)
        except OSError as error:
            raise CommandError(f"Cannot create {file}: {error.strerror or error}.") from None
        except sqlite3.Error as error:
            raise CommandError(f"Cannot copy {source} to {file}: {error}.") from None
        self.stdout.write(f"Wrote {file}")
