"""Who a request is from: which player, and what they may do as staff."""

from uuid import UUID

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from games.models import GameSession, Player
from games.web.devices import device_of


def player_of(request: HttpRequest) -> Player | None:
    """The request's player, or None if they have not played yet: viewing a page creates nobody."""
    return Player.objects.find(request.user, device_of(request))


def own_ended_session(
    request: HttpRequest, session_id: UUID, **filters: object
) -> tuple[Player, GameSession]:
    """The visitor's player and that ended session of theirs. Otherwise raises Http404."""
    if (player := player_of(request)) is None:
        raise Http404
    return player, get_object_or_404(player.sessions.ended(), pk=session_id, **filters)


def may_see(request: HttpRequest, app: str, model: str) -> bool:
    """True if the user may view this model. As in Django's admin, `change` includes `view`."""
    return any(request.user.has_perm(f"{app}.{verb}_{model}") for verb in ("view", "change"))


def is_superuser(request: HttpRequest) -> bool:
    return getattr(request.user, "is_superuser", False)
