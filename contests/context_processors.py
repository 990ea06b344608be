from functools import cache
from typing import Any

from django.http import HttpRequest

from contests.models import Contest
from contests.scoreboard import Scoreboard
from games.devices import device_of


def contest_under_way(request: HttpRequest) -> dict[str, Any]:
    """The way back into this device's contest. Only a page that uses it pays for the queries."""

    @cache
    def find() -> Scoreboard | None:
        recent = Contest.objects.open().filter(host=device_of(request), sealed_at=None)[:3]
        return next((board for board in map(Scoreboard, recent) if not board.finished), None)

    return {"contest_under_way": find}
