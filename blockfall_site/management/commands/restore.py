import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from blockfall_site import data_folder


def _check_is_ours(backup: Path) -> None:
    with data_folder.reading(backup) as database:
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        if not tables >= {"django_migrations", "games_gamesession"}:
            raise sqlite3.DatabaseError("it is not a Blockfall database")
        applied = set(database.execute("SELECT app, name FROM django_migrations"))
    if applied - MigrationLoader(None).disk_migrations.keys():
        raise sqlite3.DatabaseError("a newer Blockfall made it, so upgrade first")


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
                kept = self._replace(database, file)
        except data_folder.InUseError:
            raise CommandError(f"A server is using {settings.DATA_DIR}. Stop it first.") from None
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"Cannot restore {file}: {error}.") from None
        self.stdout.write(f"Restored {file} as {database}")
        if kept:
            self.stdout.write(f"What it replaced is in {kept}")

    def _replace(self, database: Path, backup: Path) -> Path | None:
        with tempfile.TemporaryDirectory(dir=database.parent) as scratch:
            # Checked and brought into one file as a copy, so that the backup is never written to.
            copy = Path(scratch, database.name)
            for part in [backup, *data_folder.leftovers(backup)]:
                shutil.copyfile(part, f"{copy}{part.name.removeprefix(backup.name)}")
            with closing(sqlite3.connect(copy)) as opened:
                opened.execute("PRAGMA journal_mode=DELETE")
            data_folder.check_whole(copy)
            _check_is_ours(copy)

            old = [each for each in [database, *data_folder.leftovers(database)] if each.exists()]
            name = f"replaced-{timezone.localtime():%Y-%m-%d}-"
            kept = Path(tempfile.mkdtemp(prefix=name, dir=database.parent)) if old else None
            for each in old:
                each.rename(f"{kept}/{each.name}")
            copy.rename(database)
        return kept
