from functools import cache
from typing import Any

from django.http import HttpRequest

from contests.models import Contest
from contests.scoreboard import Scoreboard
from games.web.devices import device_of


def ways_back(request: HttpRequest) -> dict[str, Any]:
    """The ways back into this device's contests. Only a page that uses one pays for the queries."""

    @cache
    def recent() -> list[Scoreboard]:
        return [*map(Scoreboard, Contest.objects.open().filter(host=device_of(request))[:3])]

    def under_way() -> Scoreboard | None:
        return next((scoreboard for scoreboard in recent() if not scoreboard.finished), None)

    def just_finished() -> Contest | None:
        return next(
            (scoreboard.contest for scoreboard in recent()[:1] if scoreboard.finished), None
        )

    return {"contest_under_way": under_way, "finished_contest": just_finished}
