from argparse import ArgumentTypeError
from contextlib import ExitStack
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.template.defaultfilters import pluralize

from blockfall_site.database import problems
from blockfall_site.server import starting
from blockfall_site.server.housekeeping import keep_house
from blockfall_site.server.welcome import welcome
from games.accounts import first_admin
from games.live.hub import Hub
from games.web import links


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


class Command(BaseCommand):
    help = "Bring the database up to date, then serve the games."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="0.0.0.0", help="default: every IPv4 address")  # noqa: S104
        parser.add_argument("--port", default=8000, type=port_number, help="default: 8000")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        # Importing Daphne installs an event loop, which no other command should pay for.
        from blockfall_site.asgi import application  # noqa: PLC0415
        from blockfall_site.server.daphne import CannotListenError, GameServer  # noqa: PLC0415

        def on_ready(hub: Hub, bound_port: int) -> None:
            keep_house(hub)
            origins = links.served_origins(host, bound_port)
            self.stdout.write(welcome(origins, setup_path, self.stdout.encoding, last_address))
            self.stdout.flush()

        links.BoundAddress.host = host
        with ExitStack() as while_serving:
            starting.take_data_folder(while_serving)
            setup_path = first_admin.setup_path()
            last_address = starting.note_address(links.served_origins(host, port)[0])
            starting.close_connections()
            try:
                unsaved = GameServer(application, host, port, on_ready).serve()
            except CannotListenError as error:
                raise CommandError(
                    f"Cannot listen on {host}, port {port}: {error}. Try another --host or --port."
                ) from None
        if unsaved:
            disk = problems.disk_problem()
            cause = f"its disk takes no writes ({disk})" if disk else "the log above says why"
            raise CommandError(
                f"The database lacks the latest play of {unsaved} session{pluralize(unsaved)}: "
                f"{cause}."
            )
