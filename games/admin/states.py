"""A session's state as staff think of it, for the list's column and its filter."""

from typing import Any

from django.contrib import admin
from django.db.models import Case, Count, Q, QuerySet, Value, When
from django.http import HttpRequest

from games.admin.long_list import CountedTogether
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


class StateFilter(CountedTogether, admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(STATES.items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(standing=self.value()) if self.value() else queryset

    def get_facet_counts(self, pk_attname: str, filtered_qs: QuerySet[Any]) -> dict[str, Count]:
        """Django's own would run a subquery for each."""
        return {
            f"{number}__c": Count(pk_attname, filter=Q(standing=state))
            for number, state in enumerate(STATES)
        }
