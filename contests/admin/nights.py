from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from contests.admin.search import entrants_called
from contests.models import Club, Night
from contests.results.night import NightResults
from games.admin.read_only import ReadOnly
from games.web.visitors import may_see


@admin.register(Night)
class NightAdmin(ReadOnly, admin.ModelAdmin[Night]):
    list_display = ("created_at", "code", "contest_count", "players")
    list_filter = ("created_at",)
    list_per_page = 25
    search_fields = ("code",)
    search_help_text = "A name or a screen code."
    ordering = ("-created_at",)
    fields = (("code", "created_at"), ("touched_at", "ended_at"))

    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return may_see(request, "contests", "contest")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Night]:
        return super().get_queryset(request).prefetch_related("contests", "people")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Night], search_term: str
    ) -> tuple[QuerySet[Night], bool]:
        if search_term.strip():
            entrants = entrants_called(search_term, exactly=False)
            queryset = queryset.filter(pk__in=entrants.values("contest__night"))
        return queryset, False

    @admin.display(description="contests")
    def contest_count(self, night: Night) -> int:
        return len(night.contests.all())

    def players(self, night: Night) -> str:
        return ", ".join(map(str, night.people.all()))

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        night = context["original"]
        context |= {"title": "Review night", "results": NightResults.of(night)}
        context["club"] = Club.objects.of_night(night)
        return super().render_change_form(request, context, *args, **kwargs)
