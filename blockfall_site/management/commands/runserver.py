from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser


class Command(BaseCommand):
    help = "Use `serve` instead."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("address", nargs="?")

    def handle(self, *args: Any, **options: Any) -> None:
        raise CommandError(
            "Django's development server has no WebSockets. Use `serve` instead, or `make dev`."
        )
