from django.http import HttpRequest

from games.models import Player
from games.web.devices import device_of


def player_of(request: HttpRequest) -> Player | None:
    """None for someone who has not played yet: looking at a page creates nothing."""
    return Player.objects.find(request.user, device_of(request))
