import sqlite3
from argparse import ArgumentTypeError
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files import locks
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder

from blockfall_site import backups, data_folder
from blockfall_site.housekeeping import keep_house
from blockfall_site.welcome import database_name, welcome
from games.accounts import first_admin
from games.live.hub import Hub
from games.web import links

_MIGRATION_LOCK = 0xB10CFA11


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


@contextmanager
def _one_server_at_a_time() -> Iterator[None]:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
    else:
        with (settings.DATA_DIR / "migrate.lock").open("w") as file:
            locks.lock(file, locks.LOCK_EX)
            yield


def _check_leftovers(database: Path) -> None:
    """Before anything writes: SQLite would fold another database's log into a copied one."""
    if database.exists() and (files := data_folder.leftovers(database)):
        try:
            data_folder.check_whole(database)
        except sqlite3.Error as error:
            raise CommandError(
                f"Cannot use the database ({database_name()}): {error}. If it was copied here, the "
                f"cause is the old one's {' and '.join(file.name for file in files)} beside it. "
                "`restore FILE` puts a backup in place safely."
            ) from None


def _check_not_newer() -> None:
    if unknown := backups.unknown_migrations(MigrationRecorder(connection).applied_migrations()):
        raise CommandError(
            f"A newer Blockfall has changed the database ({database_name()}) by {unknown[-1]}, "
            "which this one does not know: upgrade, or restore a backup from before."
        )


def _prepare_database() -> str | None:
    """Gives the link that makes the first admin, if there is none."""
    try:
        with _one_server_at_a_time():
            if database := data_folder.database_file():
                data_folder.try_writing(database.parent)
                backups.finish_restore(database)
                _check_leftovers(database)
            _check_not_newer()
            call_command("migrate", interactive=False, verbosity=0)
        setup_path = first_admin.setup_path()
    except DatabaseError as error:
        raise CommandError(f"Cannot use the database ({database_name()}): {error}") from None
    connection.close()
    if pool := getattr(connection, "pool", None):
        pool.connection_class.impatient = True
        pool.drain()
    return setup_path


class Command(BaseCommand):
    help = "Bring the database up to date, then serve the games."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="0.0.0.0", help="default: every IPv4 address")  # noqa: S104
        parser.add_argument("--port", default=8000, type=port_number, help="default: 8000")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        # Importing Daphne installs an event loop, which no other command should pay for.
        from blockfall_site.asgi import application  # noqa: PLC0415
        from blockfall_site.server import CannotListenError, GameServer  # noqa: PLC0415

        def on_ready(hub: Hub, bound_port: int) -> None:
            keep_house(hub)
            self.stdout.write(
                welcome(links.served_origins(host, bound_port), setup_path, self.stdout.encoding)
            )
            self.stdout.flush()

        links.Listener.host = host
        with ExitStack() as while_serving:
            try:
                while_serving.enter_context(data_folder.in_use(alone=False))
                setup_path = _prepare_database()
            except OSError as error:
                folder = Path(error.filename).parent if error.filename else settings.DATA_DIR
                raise CommandError(f"Cannot write in {folder}: {error.strerror}.") from None
            try:
                GameServer(application, host, port, on_ready).serve()
            except CannotListenError as error:
                raise CommandError(
                    f"Cannot listen on {host}, port {port}: {error}. Try another --host or --port."
                ) from None
