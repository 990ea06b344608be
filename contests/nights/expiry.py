"""Housekeeping for nights that nobody is using."""

import time
from datetime import datetime

from django.db import transaction

from contests.models import Night
from contests.models.nights import OPEN_WHILE_UNTOUCHED
from games.models import GameSession
from games.models.sessions import Mode

# SQLite has no queue for its write lock: a save that waits for it tries again now and then.
_REST_SECONDS = 0.02


def let_idle_turns_go(now: datetime) -> None:
    """A server that died, or a tablet left on, would otherwise keep its night open for ever."""
    idle = GameSession.objects.filter(mode=Mode.CONTEST, saved_at__lt=now - OPEN_WHILE_UNTOUCHED)
    idle.filter(held=True).update(held=False)


def delete_past_retention(now: datetime) -> None:
    """One at a time: a club that is deleted leaves years of them, and games have to be saved."""
    for pk in Night.objects.past_retention(now).values_list("pk", flat=True):
        with transaction.atomic():
            Night.objects.select_for_update().filter(pk=pk).first()
            Night.objects.past_retention(now).filter(pk=pk).delete()
        time.sleep(_REST_SECONDS)
