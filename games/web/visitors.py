"""Who a request is from: which player, and what they may do as staff."""

from django.http import HttpRequest

from games.models import Player
from games.web.devices import device_of


def player_of(request: HttpRequest) -> Player | None:
    """The request's player, or None if they have not played yet: viewing a page creates nobody."""
    return Player.objects.find(request.user, device_of(request))


def may_see(request: HttpRequest, app: str, model: str) -> bool:
    """True if the user may view this model. As in Django's admin, `change` includes `view`."""
    return any(request.user.has_perm(f"{app}.{verb}_{model}") for verb in ("view", "change"))


def is_superuser(request: HttpRequest) -> bool:
    return getattr(request.user, "is_superuser", False)
