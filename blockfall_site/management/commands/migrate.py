from contextlib import ExitStack
from typing import Any

from django.core.management.commands import migrate
from django.db import connections, transaction


class Command(migrate.Command):
    """Django's own commits most migrations before it records them.

    Stopped in between, it would fail for ever after with "already exists".
    """

    def handle(self, *args: Any, **options: Any) -> None:
        self._connection = connections[options["database"]]
        with ExitStack() as self._one_migration:
            super().handle(*args, **options)

    def migration_progress_callback(
        self, action: str, migration: Any = None, fake: bool = False
    ) -> None:
        if action in {"apply_start", "unapply_start"} and migration.atomic:
            # SQLite can only alter tables with this off, and only switch it outside a transaction.
            if self._connection.disable_constraint_checking():
                self._one_migration.callback(self._connection.enable_constraint_checking)
            self._one_migration.enter_context(transaction.atomic(self._connection.alias))
        elif action in {"apply_success", "unapply_success"}:
            self._one_migration.close()
        super().migration_progress_callback(action, migration, fake)
