"""A session's state as staff think of it, for the list's column and its filter."""

from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.db.models import Case, QuerySet, Value, When
from django.http import HttpRequest
from django.utils import timezone

from games.live.keeper import SAVE_EVERY_MS
from games.play.phases import RUNNING

STATES = {"live": "Being played now", "waiting": "Unfinished", "ended": "Ended", "voided": "Voided"}


def state_expression() -> Case:
    # A server that died leaves its sessions marked as playing, but they stop being saved.
    recently = timezone.now() - timedelta(milliseconds=SAVE_EVERY_MS * 1.5)
    return Case(
        When(voided_at__isnull=False, then=Value("voided")),
        When(ended_at__isnull=False, then=Value("ended")),
        When(held=True, phase__in=RUNNING, saved_at__gte=recently, then=Value("live")),
        default=Value("waiting"),
    )


class StateFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(STATES.items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(standing=self.value()) if self.value() else queryset
