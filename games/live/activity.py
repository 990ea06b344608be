from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games.live.owned_session import SAVE_EVERY_MS
from games.play.phases import RUNNING


def being_played() -> Q:
    """Sessions in play on any server, as of their last save."""
    # A server that died leaves its sessions marked as playing, but they stop being saved.
    recently = timezone.now() - timedelta(milliseconds=SAVE_EVERY_MS * 1.5)
    return Q(ended_at=None, held=True, phase__in=sorted(RUNNING), saved_at__gte=recently)
