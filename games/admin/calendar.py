"""The list's drill-down by year, month and day."""

from datetime import timedelta
from typing import Any

from django.db.models import Max, Min
from django.utils import timezone

from games.models.sessions import GameSessionQuerySet

_STARTS: dict[str, dict[str, int]] = {
    "year": {"month": 1, "day": 1},
    "month": {"day": 1},
    "day": {},
}


class CalendarQuerySet(GameSessionQuerySet):
    def datetimes(self, field_name: str, kind: str, *args: Any, **kwargs: Any) -> Any:
        """Every period from the first to the last, with or without sessions.

        On SQLite, finding only those with sessions would call into Python for each row.
        """
        span = self.aggregate(first=Min(field_name), last=Max(field_name))
        if span["first"] is None:
            return []
        first, last = (timezone.localdate(moment) for moment in span.values())
        days = (first + timedelta(number) for number in range((last - first).days + 1))
        return sorted({day.replace(**_STARTS[kind]) for day in days})
