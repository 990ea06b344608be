"""Django's list reads the whole table again for each part of its page. This one does not."""

import copy
from datetime import date, timedelta
from functools import cached_property
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.utils import timezone

from games.models import GameSession

_STARTS: dict[str, dict[str, int]] = {
    "year": {"month": 1, "day": 1},
    "month": {"day": 1},
    "day": {},
}


class _Calendar:
    """As much of a queryset as the drill-down by date asks for.

    It offers every period from the first session to the last, which two steps along an index find.
    """

    def __init__(self, chosen: dict[str, str]) -> None:
        starts = GameSession.objects.order_by("started_at").values_list("started_at", flat=True)
        self._span = {"first": starts.first(), "last": starts.last()}
        self._chosen = {
            part: int(chosen[key]) for part in _STARTS if (key := f"started_at__{part}") in chosen
        }

    def aggregate(self, **_: Any) -> dict[str, Any]:
        return self._span

    def datetimes(self, _field: str, kind: str) -> list[date]:
        if None in self._span.values():
            return []
        first, last = map(timezone.localdate, self._span.values())
        days = (first + timedelta(number) for number in range((last - first).days + 1))
        within = (day for day in days if day.replace(day=1) == self._month_of(day))
        return sorted({day.replace(**_STARTS[kind]) for day in within})

    def _month_of(self, day: date) -> date:
        return day.replace(**self._chosen | {"day": 1})


def _prefix_of(spec: Any) -> str:
    """By name, because the list makes its filters anew for each one that is in use."""
    return f"{spec.expected_parameters()[0]}_"


class LongList(ChangeList):
    def get_queryset(self, *args: Any, **kwargs: Any) -> Any:
        """Only here: a live session's own page needs its state from the same read as its row."""
        return super().get_queryset(*args, **kwargs).defer("state")

    @property
    def calendar(self) -> ChangeList:
        """For `{% date_hierarchy %}`."""
        stand_in: Any = copy.copy(self)
        stand_in.queryset = _Calendar(self.params)
        return stand_in  # type: ignore[no-any-return]

    @cached_property
    def counts_of_unused_filters(self) -> dict[str, int]:
        """They all count within the same rows, so one query does for all."""
        specs: list[Any] = self.filter_specs
        wanted = {
            _prefix_of(spec) + name: count
            for spec in specs
            if not spec.used_parameters
            for name, count in spec.get_facet_counts("mode", self.queryset).items()
        }
        return dict(self.queryset.aggregate(**wanted))


class CountedTogether:
    def get_facet_queryset(self: Any, changelist: Any) -> Any:
        if self.used_parameters:
            return super().get_facet_queryset(changelist)  # type: ignore[misc]
        prefix = _prefix_of(self)
        counts = changelist.counts_of_unused_filters.items()
        return {name.removeprefix(prefix): n for name, n in counts if name.startswith(prefix)}


class ChoicesFilter(CountedTogether, admin.ChoicesFieldListFilter):
    pass


class BooleanFilter(CountedTogether, admin.BooleanFieldListFilter):
    pass


class DateFilter(CountedTogether, admin.DateFieldListFilter):
    pass
