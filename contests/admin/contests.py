from typing import Any
from uuid import UUID

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from contests import hosting, nights
from contests.access import hosting_link
from contests.admin.search import entrants_called
from contests.models import Contest, HostAction
from contests.scoreboard import Scoreboard
from games.admin.read_only import ReadOnly, ReadOnlyInline


class HostActionInline(ReadOnlyInline, admin.TabularInline[HostAction, Contest]):
    model = HostAction
    fields = ("at", "description")


@admin.register(Contest)
class ContestAdmin(ReadOnly, admin.ModelAdmin[Contest]):
    list_display = ("created_at", "code", "players", "game", "speed", "rounds", "still_open")
    list_filter = ("game", "speed", "created_at")
    search_fields = ("night__code",)
    search_help_text = "A name or a screen code."
    ordering = ("-created_at",)
    view_on_site = False
    inlines = (HostActionInline,)
    fields = (
        ("code", "still_open"),
        ("game", "speed", "steady"),
        ("rounds", "turn_minutes", "turn_pieces"),
        ("same_pieces", "even_out"),
        ("created_at", "touched_at", "closed_at"),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Contest]:
        return (
            super()
            .get_queryset(request)
            .select_related("night")
            .prefetch_related("entrants")
            .annotate(open=Exists(Contest.objects.open().filter(pk=OuterRef("pk"))))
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
        return bool(contest.open)

    def get_urls(self) -> list[URLPattern]:
        reopen = self.admin_site.admin_view(require_POST(self.reopen_view))
        return [path("<uuid:pk>/reopen/", reopen, name="contest-reopen"), *super().get_urls()]

    def reopen_view(self, request: HttpRequest, pk: UUID) -> HttpResponse:
        if not request.user.has_perm("contests.change_contest"):
            raise PermissionDenied
        contest = get_object_or_404(Contest, pk=pk)
        try:
            done = hosting.perform(contest, hosting.reopen, by=request.user.get_username())
        except ValidationError as refusal:
            messages.error(request, refusal.message)
        else:
            messages.success(request, done)
        return redirect("admin:contests_contest_change", pk)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        contest: Contest = context["original"]
        tonight = nights.scoreboards(contest)
        context |= {
            "title": "Review contest",
            "scoreboard": Scoreboard(contest),
            "tonight": [scoreboard.contest for scoreboard in tonight],
            "table": nights.table(tonight),
        }
        if request.user.has_perm("contests.change_contest") and not contest.closed_at:
            context["hosting_link"] = contest.is_open and hosting_link(request, contest)
            context["may_reopen"] = not contest.is_open
        return super().render_change_form(request, context, *args, **kwargs)
