"""The data for the admin's home page: open flags, live sessions, new bests and recent nights."""

from typing import Any

from django.db.models import Prefetch

from contests.models import Night
from contests.results.night import NightResults
from games.live.activity import being_played
from games.models import Flag, GameSession, PersonalBest

_ROWS = 8
_NIGHTS = 4


def of_sessions() -> dict[str, Any]:
    named = GameSession.objects.select_related("player__user", "turn__entrant__person").defer(
        "state"
    )
    flags, live = Flag.objects.open(), named.filter(being_played())
    # A best's row stays when it is beaten, so only its session knows when it was set.
    newest_bests = PersonalBest.objects.order_by("-session__ended_at").values("session")[:_ROWS]
    return {
        "flag_count": flags.count(),
        "flags": flags.prefetch_related(Prefetch("session", named))[:_ROWS],
        "live_count": live.count(),
        "live": live.order_by("-score")[:_ROWS],
        "bests": named.filter(pk__in=newest_bests).order_by("-ended_at"),
    }


def of_contests() -> dict[str, Any]:
    return {"nights": NightResults.of_all(list(Night.objects.order_by("-touched_at")[:_NIGHTS]))}
