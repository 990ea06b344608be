"""Housekeeping for nights that nobody is using."""

from datetime import datetime

from contests.models import Night
from contests.models.nights import OPEN_WHILE_UNTOUCHED
from games.models import GameSession
from games.models.sessions import Mode


def let_idle_turns_go(now: datetime) -> None:
    """A server that died, or a tablet left on, would otherwise keep its night open for ever."""
    idle = GameSession.objects.filter(mode=Mode.CONTEST, saved_at__lt=now - OPEN_WHILE_UNTOUCHED)
    idle.filter(held=True).update(held=False)


def delete_past_retention(now: datetime) -> None:
    Night.objects.past_retention(now).delete()
