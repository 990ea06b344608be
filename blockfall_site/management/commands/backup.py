import os
import signal
import sqlite3
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from blockfall_site.backups import files, postgresql
from blockfall_site.database.sqlite import database_file


class Command(BaseCommand):
    help = "Write the SQLite database and the secret key to one new file. Games may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        database, file = database_file(), file.expanduser()
        if database is None:
            raise CommandError(f"This command copies SQLite only. {postgresql.how_to_back_up()}")
        if not database.exists():
            raise CommandError(f"There is no database at {database}. Check BLOCKFALL_DATA_DIR.")
        if os.path.lexists(file):
            raise CommandError(f"Cannot create {file}: File exists. Name a new file.")
        # As with Ctrl+C, the draft is then cleared away.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            files.write(database, file, timezone.now())
        except OSError as error:
            raise CommandError(f"Cannot create {file}: {error.strerror}.") from None
        except sqlite3.Error as error:
            raise CommandError(f"Cannot copy {database} to {file}: {error}.") from None
        self.stdout.write(f"Wrote {file}. It includes the secret key, so keep it private.")
