"""What becomes of solo sessions that nobody comes back to."""

from datetime import datetime, timedelta

from channels.db import database_sync_to_async
from django.db.models import Q
from django.utils.timezone import localdate

from games.live import ownership
from games.live.hub import Hub
from games.models import GameSession, Player
from games.models.days import STILL_UNDER_WAY
from games.models.sessions import Mode
from games.play.phases import Reason

UNFINISHED_SESSION_WAITS = timedelta(days=365)
UNTOUCHED_SESSION_WAITS = timedelta(hours=1)
# A row still marked as held is an open page or a dead server, and only time tells which.
HELD_UNTOUCHED_SESSION_WAITS = timedelta(days=1)


async def end_abandoned_sessions(hub: Hub, now: datetime) -> None:
    # A first try cannot be taken up again after its day, and has to reach that day's table.
    left_behind = Q(mode=Mode.DAILY, daily__lt=localdate(now), saved_at__lt=now - STILL_UNDER_WAY)
    alone = GameSession.objects.unfinished().exclude(mode=Mode.CONTEST)
    abandoned = alone.filter(left_behind | Q(saved_at__lt=now - UNFINISHED_SESSION_WAITS))
    ids = abandoned.values_list("pk", flat=True)
    for session_id in await database_sync_to_async(lambda: list(ids))():
        await ownership.end(hub, session_id, Reason.ABANDONED)


def delete_untouched_sessions(now: datetime) -> None:
    """Also deletes the guests who are left with nothing, not even a setting."""
    GameSession.objects.deletable().filter(
        Q(held=False, saved_at__lt=now - UNTOUCHED_SESSION_WAITS)
        | Q(saved_at__lt=now - HELD_UNTOUCHED_SESSION_WAITS)
    ).delete()
    Player.objects.filter(
        user=None,
        sessions=None,
        speeds={},
        preferences={},
        created_at__lt=now - HELD_UNTOUCHED_SESSION_WAITS,
    ).delete()
