"""What becomes of solo sessions that nobody comes back to."""

from datetime import datetime, timedelta

from channels.db import database_sync_to_async
from django.db.models import Q

from games.live import ownership
from games.live.hub import Hub
from games.models import GameSession, Player
from games.models.sessions import Mode
from games.play.phases import Reason

UNFINISHED_SESSION_WAITS = timedelta(days=365)
# A first try has to reach its day's table.
UNFINISHED_CHALLENGE_WAITS = timedelta(days=1)
UNTOUCHED_SESSION_WAITS = timedelta(hours=1)
# A row still marked as held is an open page or a dead server, and only time tells which.
HELD_UNTOUCHED_SESSION_WAITS = timedelta(days=1)


async def end_abandoned_sessions(hub: Hub, now: datetime) -> None:
    alone = GameSession.objects.unfinished().exclude(mode=Mode.CONTEST)
    abandoned = alone.filter(
        Q(saved_at__lt=now - UNFINISHED_SESSION_WAITS)
        | Q(~Q(challenge=""), saved_at__lt=now - UNFINISHED_CHALLENGE_WAITS)
    )
    ids = abandoned.values_list("pk", flat=True)
    for session_id in await database_sync_to_async(lambda: list(ids))():
        await ownership.end(hub, session_id, Reason.ABANDONED)


def delete_untouched_sessions(now: datetime) -> None:
    """Also deletes the guests who are left with nothing, not even a setting."""
    GameSession.objects.worthless().filter(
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
