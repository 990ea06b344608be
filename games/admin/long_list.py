"""Django's list reads the whole table again for each part of its page. This one does not."""

from functools import cached_property
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList


def _prefix_of(spec: Any) -> str:
    """By name, because the list makes its filters anew for each one that is in use."""
    return f"{spec.expected_parameters()[0]}_"


class LongList(ChangeList):
    def get_queryset(self, *args: Any, **kwargs: Any) -> Any:
        """Only here: a live session's own page needs its state from the same read as its row."""
        return super().get_queryset(*args, **kwargs).defer("state")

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
