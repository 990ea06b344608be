"""Who a request is from: which player, and what leave they have as staff."""

from django.http import HttpRequest

from games.models import Player
from games.web.devices import device_of


def player_of(request: HttpRequest) -> Player | None:
    """None for someone who has not played yet: looking at a page creates nothing."""
    return Player.objects.find(request.user, device_of(request))


def may_see(request: HttpRequest, app: str, model: str) -> bool:
    """As in Django's admin, leave to change includes leave to view."""
    return any(request.user.has_perm(f"{app}.{verb}_{model}") for verb in ("view", "change"))


def is_superuser(request: HttpRequest) -> bool:
    return getattr(request.user, "is_superuser", False)
