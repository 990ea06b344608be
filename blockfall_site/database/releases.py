"""Which release last changed a database. Read in plain SQL, which works for any release."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple, Self

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from blockfall_site import __version__
from blockfall_site.database.problems import database_name


def _numbers(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", version)]


class Origin(NamedTuple):
    version: str
    """The release that last migrated it. Empty if it is new, or from 1.0.0, which recorded none."""
    migrations: set[tuple[str, str]]

    @classmethod
    def read(cls, cursor: Any, tables: Collection[str]) -> Self:
        version, migrations = "", set()
        if "blockfall_site_release" in tables:
            cursor.execute("SELECT version FROM blockfall_site_release")
            (version,) = cursor.fetchone() or [""]
        if "django_migrations" in tables:
            cursor.execute("SELECT app, name FROM django_migrations")
            migrations = set(cursor.fetchall())
        return cls(version, migrations)

    def newer_release(self) -> str | None:
        """The name of the newer release that has changed the database, or None if none has.

        Even one that needed no migration may have saved sessions in a later format.
        """
        if _numbers(self.version) > _numbers(__version__):
            return f"Blockfall {self.version}"
        loader = MigrationLoader(None)
        # A newer release that was stopped half-way has not recorded its version.
        for app, name in sorted(self.migrations - loader.disk_migrations.keys()):
            if app in loader.migrated_apps:
                return f"a newer Blockfall, with the migration {app}.{name}"
        return None


def check_not_newer() -> Origin:
    """Reads the database's release and migrations. Raises CommandError if it is a newer one's."""
    with connection.cursor() as cursor:
        origin = Origin.read(cursor, connection.introspection.table_names())
    if newer := origin.newer_release():
        raise CommandError(
            f"The database ({database_name()}) is from {newer}, and this is {__version__}, so "
            "install that release again, or `restore` the backup from before its upgrade."
        )
    return origin
