import io
from argparse import ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.core.files import locks
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import DatabaseError, connection
from django.urls import reverse

from blockfall_site.housekeeping import keep_house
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


def _database_name() -> str:
    config = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"SQLite, {config['NAME']}"
    return f"PostgreSQL, {config['NAME']} on {config['HOST'] or 'this machine'}"


def _live_state_name() -> str:
    if not settings.REDIS_URL:
        return "in the database (set REDIS_URL to use Redis)"
    url = urlsplit(settings.REDIS_URL)
    return f"Redis at {url.netloc.rpartition('@')[2] or url.path}"


class Command(BaseCommand):
    help = "Bring the database up to date, then serve the games."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="0.0.0.0", help="default: every IPv4 address")  # noqa: S104
        parser.add_argument("--port", default=8000, type=port_number, help="default: 8000")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        # Importing Daphne installs an event loop, which no other command should pay for.
        from blockfall_site.asgi import application  # noqa: PLC0415
        from blockfall_site.server import CannotListenError, GameServer  # noqa: PLC0415

        try:
            with _one_server_at_a_time():
                call_command("migrate", interactive=False, verbosity=0)
            setup_path = first_admin.setup_path()
        except DatabaseError as error:
            raise CommandError(f"Cannot use the database ({_database_name()}): {error}") from None
        connection.close()

        def on_ready(hub: Hub, bound_port: int) -> None:
            keep_house(hub)
            self._announce(links.served_origins(host, bound_port), setup_path)

        try:
            GameServer(application, host, port, on_ready).serve()
        except CannotListenError as error:
            raise CommandError(
                f"Cannot listen on {host}, port {port}: {error}. Try another --host or --port."
            ) from None

    def _announce(self, origins: list[str], setup_path: str | None) -> None:
        self.stdout.write("Blockfall is running. Open:")
        for origin in origins:
            self.stdout.write(f"  {origin}/")
        code = io.StringIO()
        segno.make_qr(f"{origins[0]}/").terminal(out=code, compact=True, border=2)
        # Some consoles have no block characters; the addresses above are enough.
        with suppress(UnicodeEncodeError):
            self.stdout.write(code.getvalue())
        self.stdout.write(f"Database:   {_database_name()}")
        self.stdout.write(f"Live state: {_live_state_name()}")
        self.stdout.write("If the host's tablet dies, open this on another device:")
        self.stdout.write(f"  {origins[0]}{reverse('take-over')}")
        if setup_path:
            self.stdout.write("There is no admin yet. This link creates one, once:")
            self.stdout.write(f"  {origins[0]}{setup_path}")
        self.stdout.write("Press Ctrl+C to stop.")
        self.stdout.flush()
