from functools import cache
from typing import Any

from django.db.models import F
from django.http import HttpRequest

from contests.access import Role, roles_in
from contests.live.focus import in_focus
from contests.models import Contest, Night
from contests.results.scoreboard import Scoreboard
from games.web.devices import device_of


def way_back(request: HttpRequest) -> dict[str, Any]:
    """The way back into this device's night. Only a page that uses it pays for the queries."""

    @cache
    def last_night() -> Night | None:
        device = device_of(request)
        unended_first = F("ended_at").desc(nulls_first=True)
        night = Night.objects.filter(host=device).order_by(unended_first, "-touched_at").first()
        return night if night and Role.HOST in roles_in(night, device=device) else None

    @cache
    def latest() -> Scoreboard | None:
        night = last_night()
        return in_focus(night) if night and not night.has_ended else None

    @cache
    def last_contest() -> Contest | None:
        """For the night's page, which is reached by way of any of its contests."""
        night = last_night()
        return night.contests.order_by("created_at").last() if night else None

    return {"latest": latest, "last_contest": last_contest}
