from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connection, transaction
from django.utils import timezone

from blockfall_site import __version__, data_folder
from blockfall_site.backups import automatic, folders, notes, retention
from blockfall_site.database.releases import check_not_newer
from blockfall_site.database.sqlite import database_file
from blockfall_site.models import Release


class Command(migrate.Command):
    """Refuses a newer release's database, makes a copy first, and can be stopped at any point.

    Django's own commits most migrations before it records them. Stopped in between, it would fail
    for ever after with "already exists".
    """

    def handle(self, *args: Any, **options: Any) -> None:
        origin = check_not_newer()
        if not origin.migrations:
            _check_nothing_was_lost()
        only_asking = options["plan"] or options["check_unapplied"]
        is_upgrade = origin.version != __version__ and not only_asking
        self._prepared = False
        with ExitStack() as self._all_migrations, ExitStack() as self._one_migration:
            if is_upgrade:
                self._prepare_once()
            super().handle(*args, **options)
        if is_upgrade and Release._meta.db_table in connection.introspection.table_names():
            Release.objects.update_or_create({"version": __version__}, pk=1)

    def migration_progress_callback(
        self, action: str, migration: Any = None, fake: bool = False
    ) -> None:
        if action in {"apply_start", "unapply_start"}:
            self._prepare_once()
            # SQLite can only alter tables with this off, and only switch it outside a transaction.
            if connection.disable_constraint_checking():
                self._one_migration.callback(connection.enable_constraint_checking)
            self._one_migration.enter_context(transaction.atomic())
        elif action in {"apply_success", "unapply_success"}:
            self._one_migration.close()
        super().migration_progress_callback(action, migration, fake)

    def _prepare_once(self) -> None:
        if self._prepared:
            return
        self._prepared, database = True, database_file()
        try:
            alone = data_folder.in_use(settings.DATA_DIR, database, alone=True)
            self._all_migrations.enter_context(alone)
        except data_folder.InUseError as folder:
            raise CommandError(
                f"The database was not upgraded: a server is using {folder}, so stop it first."
            ) from None
        if database:
            self._copy(database)

    def _copy(self, database: Path) -> None:
        try:
            copy = automatic.back_up_before_upgrade(database, timezone.now())
        except automatic.BackupError as error:
            raise CommandError(f"The database was not upgraded: {error}.") from None
        if copy:
            self.stdout.write(f"Upgrading the database to {__version__}. Its copy is {copy}")
            self.stdout.flush()


def _check_nothing_was_lost() -> None:
    """Raises CommandError if the database is empty but has backups, or may have.

    Starting afresh would in time push out the lost database's backups.
    """
    if not database_file():
        return
    noted = notes.read(settings.DATA_DIR)
    was_used = noted.serial and str(folders.usual()) in noted.folders
    if was_used and (problem := folders.problem(folders.usual())):
        raise CommandError(f"The database is missing or empty, and may have backups: {problem}.")
    if backups := retention.on_disk():
        latest = retention.first_good(retention.current())
        file = latest.file if latest else noted.restored_from or "FILE"
        places = " and ".join(sorted({str(backup.file.parent) for backup in backups}))
        raise CommandError(
            f"The database is missing or empty but has backups, so run `restore {file}`, "
            f"or move the files in {places} away to start afresh."
        )
