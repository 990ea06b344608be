from typing import Any
from uuid import UUID

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from contests.admin.search import entrants_called
from contests.hosting import actions, nights, take_over
from contests.models import Contest, HostAction, Night
from contests.results.night import NightResults
from games.admin.read_only import ReadOnly, ReadOnlyInline


class HostActionInline(ReadOnlyInline, admin.TabularInline[HostAction, Contest]):
    model = HostAction
    fields = readonly_fields = ("at", "description")

    def description(self, action: HostAction) -> str:
        return str(action)


@admin.register(Contest)
class ContestAdmin(ReadOnly, admin.ModelAdmin[Contest]):
    list_display = ("created_at", "code", "players", "game", "speed", "rounds", "still_open")
    list_filter = ("party", "game", "speed", "created_at")
    search_fields = ("night__code",)
    search_help_text = "A name or a screen code."
    ordering = ("-created_at",)
    view_on_site = False
    inlines = (HostActionInline,)
    fields = (
        ("code", "still_open"),
        ("game", "speed", "steady"),
        ("rounds", "turn_minutes", "turn_pieces"),
        ("same_pieces", "even_out", "warm_up", "together", "party"),
        ("created_at", "discarded_at"),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Contest]:
        return (
            super()
            .get_queryset(request)
            .select_related("night")
            .prefetch_related("entrants__person")
            .annotate(open=Exists(Night.objects.open().filter(pk=OuterRef("night"))))
        )

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Contest], search_term: str
    ) -> tuple[QuerySet[Contest], bool]:
        if search_term.strip():
            entrants = entrants_called(search_term, exactly=False)
            queryset = queryset.filter(pk__in=entrants.values("contest"))
        return queryset, False

    def players(self, contest: Contest) -> str:
        return ", ".join(entrant.name for entrant in contest.entrants.all())

    @admin.display(description="open", boolean=True)
    def still_open(self, contest: Any) -> bool:
        return bool(contest.open and not contest.discarded_at)

    def get_urls(self) -> list[URLPattern]:
        reopen = self.admin_site.admin_view(require_POST(self.reopen_view))
        return [path("<uuid:pk>/reopen/", reopen, name="contest-reopen"), *super().get_urls()]

    def reopen_view(self, request: HttpRequest, pk: UUID) -> HttpResponse:
        if not request.user.has_perm("contests.change_contest"):
            raise PermissionDenied
        contest = get_object_or_404(Contest, pk=pk)
        try:
            done = actions.perform(
                contest, nights.reopen, host=None, by=request.user.get_username()
            )
        except ValidationError as refusal:
            messages.error(request, refusal.message)
        else:
            messages.success(request, done)
        return redirect("admin:contests_contest_change", pk)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        contest: Contest = context["original"]
        night, results = contest.night, NightResults.of(contest.night)
        scoreboard = results.scoreboard_of(contest)
        context |= {
            "title": "Review contest",
            "results": results,
            "scoreboard": scoreboard,
            "turns": [
                (turn, scoreboard.schedule.status_of(turn), scoreboard.why_not_counted(turn))
                for turn in scoreboard.all_turns
            ],
        }
        if request.user.has_perm("contests.change_contest") and not night.ended_at:
            context["hosting_link"] = not night.has_ended and take_over.link_to(request, contest)
            context["may_reopen"] = night.has_ended
        return super().render_change_form(request, context, *args, **kwargs)
