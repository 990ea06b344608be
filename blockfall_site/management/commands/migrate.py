from contextlib import ExitStack
from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connection, transaction
from django.utils import timezone

from blockfall_site import __version__
from blockfall_site.backups import automatic
from blockfall_site.database.problems import database_name
from blockfall_site.database.releases import Origin
from blockfall_site.database.sqlite import database_file
from blockfall_site.models import Release


class Command(migrate.Command):
    """Refuses a newer release's database, makes a copy first, and can be stopped at any point.

    Django's own commits most migrations before it records them. Stopped in between, it would fail
    for ever after with "already exists".
    """

    def handle(self, *args: Any, **options: Any) -> None:
        with connection.cursor() as cursor:
            origin = Origin.read(cursor, connection.introspection.table_names())
        if newer := origin.newer_release():
            raise CommandError(
                f"The database ({database_name()}) is from {newer}, and this is {__version__}, so "
                "install that release again, or `restore` the backup from before its upgrade."
            )
        only_asking = options["plan"] or options["check_unapplied"]
        is_upgrade = origin.version != __version__ and not only_asking
        # On a first run there is nothing to copy.
        self._needs_copy = bool(origin.migrations)
        if is_upgrade:
            self._copy_once()
        with ExitStack() as self._one_migration:
            super().handle(*args, **options)
        if is_upgrade and Release._meta.db_table in connection.introspection.table_names():
            Release.objects.update_or_create({"version": __version__}, pk=1)

    def migration_progress_callback(
        self, action: str, migration: Any = None, fake: bool = False
    ) -> None:
        if action in {"apply_start", "unapply_start"}:
            self._copy_once()
            # SQLite can only alter tables with this off, and only switch it outside a transaction.
            if connection.disable_constraint_checking():
                self._one_migration.callback(connection.enable_constraint_checking)
            self._one_migration.enter_context(transaction.atomic())
        elif action in {"apply_success", "unapply_success"}:
            self._one_migration.close()
        super().migration_progress_callback(action, migration, fake)

    def _copy_once(self) -> None:
        needed, self._needs_copy = self._needs_copy, False
        if not (needed and (database := database_file())):
            return
        try:
            copy = automatic.back_up_before_upgrade(database, timezone.now())
        except automatic.BackupError as error:
            raise CommandError(f"The database was not upgraded: {error}.") from None
        if copy:
            self.stdout.write(f"Upgrading the database to {__version__}. Its copy is {copy}")
            self.stdout.flush()
