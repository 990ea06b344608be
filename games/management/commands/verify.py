from typing import Any
from uuid import UUID

from django.core.management import BaseCommand, CommandError, CommandParser

from games.models import GameSession
from games.review.verification import verify


class Command(BaseCommand):
    help = "Replay ended sessions from their seeds and inputs. Exits 1 if a result differs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("ids", metavar="ID", nargs="*", type=UUID, help="default: all")

    def handle(self, *args: Any, ids: list[UUID], **options: Any) -> None:
        sessions = GameSession.objects.ended().order_by("started_at")
        if ids:
            sessions = sessions.filter(pk__in=ids)
            if unknown := set(ids) - set(sessions.values_list("pk", flat=True)):
                raise CommandError(f"No ended session has the id {unknown.pop()}.", returncode=2)
        checked = failed = 0
        for session in sessions.iterator():
            checked += 1
            if found := verify(session):
                failed += 1
                self.stdout.write(f"{session.pk}: {'; '.join(found)}")
        if failed:
            raise CommandError(f"{failed} of {checked} sessions do not match their replays.")
        self.stdout.write(f"{checked} checked; all match their replays.")
