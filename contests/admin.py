from typing import Any
from uuid import UUID

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from contests import hosting, nights
from contests.access import hosting_link
from contests.models import Contest, HostAction, Turn
from contests.scoreboard import Scoreboard
from games.admin.read_only import ReadOnly, ReadOnlyInline
from games.admin.sessions import GameSessionAdmin, session_link
from games.models import GameSession
from games.models.sessions import Mode


class TurnInline(ReadOnlyInline, admin.TabularInline[Turn, Contest]):
    model = Turn
    fields = readonly_fields = ("stage", "player", "points", "head_start", "state", "review")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Turn]:
        turns = super().get_queryset(request)
        return turns.select_related("contest", "entrant", "session").defer("session__state")

    @admin.display(description="round")
    def stage(self, turn: Turn) -> str:
        return turn.round_label

    def player(self, turn: Turn) -> str:
        return turn.entrant.name

    def points(self, turn: Turn) -> int | str:
        return turn.session.score if turn.session and turn.begun else "-"

    def state(self, turn: Turn) -> str:
        if turn.replaced:
            return "Replaced" if turn.played else "Never played"
        if turn.ended and turn.round in turn.contest.left_out_rounds:
            return "Left out"
        if turn.ended:
            return "Voided" if turn.score is None else "Ended"
        return "Begun" if turn.begun else "Not played"

    def review(self, turn: Turn) -> str:
        return session_link(turn.session_id)


class HostActionInline(ReadOnlyInline, admin.TabularInline[HostAction, Contest]):
    model = HostAction
    fields = ("at", "description")


@admin.register(Contest)
class ContestAdmin(ReadOnly, admin.ModelAdmin[Contest]):
    list_display = ("created_at", "code", "players", "game", "speed", "rounds", "still_open")
    list_filter = ("game", "speed", "created_at")
    search_fields = ("night__code", "entrants__name")
    ordering = ("-created_at",)
    view_on_site = False
    inlines = (TurnInline, HostActionInline)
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


admin.site.unregister(GameSession)


@admin.register(GameSession)
class SessionWithTurnAdmin(GameSessionAdmin):
    """`games` knows nothing of contests, so the names behind their sessions are added here."""

    search_fields = (
        *GameSessionAdmin.search_fields,
        "turn__entrant__name",
        "turn__contest__night__code",
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[GameSession]:
        return super().get_queryset(request).select_related("turn__entrant")

    def get_fields(self, request: HttpRequest, obj: GameSession | None = None) -> Any:
        return (*self.fields, "contest") if obj and obj.mode == Mode.CONTEST else self.fields

    @admin.display(description="player")
    def who(self, session: GameSession) -> str:
        return session.turn.entrant.name if hasattr(session, "turn") else super().who(session)

    def contest(self, session: GameSession) -> str:
        turn = session.turn
        url = reverse("admin:contests_contest_change", args=[turn.contest_id])
        note = ", replaced by a later attempt" if turn.replaced else ""
        return format_html(
            '<a href="{}">{}</a>, {}{}', url, turn.contest, turn.round_label.lower(), note
        )
