"""A session's state as staff think of it, for the list's column and its filter."""

from typing import Any

from django.contrib import admin
from django.db.models import Case, QuerySet, Value, When
from django.http import HttpRequest

from games.live.activity import being_played

STATES = {
    "live": "Being played now",
    "waiting": "Unfinished",
    "ended": "Ended",
    "voided": "Voided",
    "excluded": "Taken off by its player",
}


def state_expression() -> Case:
    return Case(
        When(voided_at__isnull=False, then=Value("voided")),
        When(excluded_at__isnull=False, then=Value("excluded")),
        When(ended_at__isnull=False, then=Value("ended")),
        When(being_played(), then=Value("live")),
        default=Value("waiting"),
    )


class StateFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(STATES.items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(standing=self.value()) if self.value() else queryset
