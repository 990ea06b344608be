from functools import cache
from typing import Any

from django.http import HttpRequest

from contests import nights
from contests.scoreboard import Scoreboard
from games.web.devices import device_of


def way_back(request: HttpRequest) -> dict[str, Any]:
    """The way back into this device's night. Only a page that uses it pays for the queries."""

    @cache
    def latest() -> Scoreboard | None:
        night = nights.tonight(device_of(request))
        return nights.in_focus(night) if night else None

    return {"latest": latest}
