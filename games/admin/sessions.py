from typing import Any, ClassVar
from uuid import UUID

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from games.admin.read_only import ReadOnly
from games.admin.states import STATES, StateFilter, state_expression
from games.models import GameSession
from games.review.ledger import ledger
from games.review.verification import checked_replay, mismatches
from games.review.voiding import set_voided
from games.storage.database import as_saved
from games.templatetags.blockfall import clock
from games.web.spreadsheets import csv_response

LEDGER_ROWS_PER_PAGE = 250
_EXPORTED = ("mode", "game", "speed", "steady", "score", "lines", "level", "placed", "duration")


def session_url(session_id: UUID) -> str:
    return reverse("admin:games_gamesession_change", args=[session_id])


def session_link(session_id: UUID | None) -> str:
    return format_html('<a href="{}">Review</a>', session_url(session_id)) if session_id else "-"


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=200)


@admin.register(GameSession)
class GameSessionAdmin(ReadOnly, admin.ModelAdmin[GameSession]):
    list_display = (
        "started_at",
        "who",
        "mode",
        "game",
        "pace",
        "score",
        "lines",
        "length",
        "status",
    )
    list_filter = (StateFilter, "mode", "game", "speed", "steady", "started_at")
    date_hierarchy = "started_at"
    search_fields: ClassVar[tuple[str, ...]] = ("id", "player__user__username")
    search_help_text = "A name, a screen code, or a session's id."
    ordering = ("-started_at",)
    actions = ("verify", "export_csv")
    view_on_site = False
    fields = (
        ("who", "mode"),
        ("game", "pace"),
        ("score", "lines", "level", "placed"),
        ("length", "tempo"),
        ("started_at", "ended_at"),
        ("status", "why"),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[GameSession]:
        sessions = GameSession.objects.played().select_related("player__user").defer("state")
        return sessions.annotate(standing=state_expression())

    def get_urls(self) -> list[URLPattern]:
        def posted(view: Any) -> Any:
            return self.admin_site.admin_view(require_POST(view))

        return [
            path("<uuid:pk>/verify/", posted(self.verify_view), name="session-verify"),
            path("<uuid:pk>/void/", posted(self.void_view), {"voided": True}, "session-void"),
            path(
                "<uuid:pk>/restore/", posted(self.void_view), {"voided": False}, "session-restore"
            ),
            *super().get_urls(),
        ]

    # Columns

    @admin.display(description="player")
    def who(self, session: GameSession) -> str:
        return str(session.player or "")

    @admin.display(description="speed", ordering="speed")
    def pace(self, session: GameSession) -> str:
        return session.speed_label

    @admin.display(description="game time", ordering="duration")
    def length(self, session: GameSession) -> str:
        return clock(session.duration)

    @admin.display(description="state", ordering="standing")
    def status(self, session: Any) -> str:
        return STATES[session.standing]

    @admin.display(description="because")
    def why(self, session: GameSession) -> str:
        return session.void_reason or session.reason_label or "-"

    @admin.display(description="pace")
    def tempo(self, session: GameSession) -> str:
        if not session.duration:
            return "-"
        seconds = session.duration / 1000
        return (
            f"{session.placed / seconds * 60:.1f} pieces a minute, "
            f"{session.event_count / seconds:.1f} inputs a second"
        )

    # One session

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        session: GameSession = context["original"]
        context |= {"title": "Review session", "may_void": self._may_void(request)}
        try:
            context["board"] = as_saved(session).game.board
            entries = ledger(checked_replay(session))
        except (ValueError, KeyError, TypeError) as error:
            context["unreadable"] = error
        else:
            pages = Paginator(entries, LEDGER_ROWS_PER_PAGE)
            context["ledger"] = pages.get_page(request.GET.get("ledger"))
            context["drop_points"] = sum(entry.drop_points for entry in entries)
            context["clear_points"] = sum(entry.clear_points for entry in entries)
        return super().render_change_form(request, context, *args, **kwargs)

    def verify_view(self, request: HttpRequest, pk: UUID) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        self.verify(request, GameSession.objects.filter(pk=pk))
        return redirect(session_url(pk))

    def void_view(self, request: HttpRequest, pk: UUID, voided: bool) -> HttpResponse:
        if not self._may_void(request):
            raise PermissionDenied
        session = get_object_or_404(GameSession.objects.ended(), pk=pk)
        form = ReasonForm(request.POST)
        if not form.is_valid():
            messages.error(request, "Give a reason, in at most 200 characters.")
            return redirect(session_url(pk))
        done, reason = "Voided" if voided else "Restored", form.cleaned_data["reason"]
        with transaction.atomic():
            if set_voided(session, voided=voided, reason=reason):
                self.log_change(request, session, f"{done}: {reason}")
        messages.success(request, f"{done} the session.")
        return redirect(session_url(pk))

    def _may_void(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.change_gamesession")

    # Actions

    @admin.action(description="Verify against seed and inputs", permissions=["view"])
    def verify(self, request: HttpRequest, sessions: QuerySet[GameSession]) -> None:
        matching = 0
        for session in sessions.defer(None):
            if not session.ended_at:
                messages.warning(request, f"{session} has not ended, so it was not checked.")
            elif found := mismatches(session):
                messages.error(request, f"{session} does not match its replay: {'; '.join(found)}.")
            else:
                matching += 1
        if matching:
            messages.success(request, f"Verified: {matching} replayed to the stored result.")

    @admin.action(description="Export as CSV", permissions=["view"])
    def export_csv(self, request: HttpRequest, sessions: QuerySet[GameSession]) -> HttpResponse:
        rows = [
            (
                session.pk,
                f"{session.started_at:%Y-%m-%d %H:%M:%S}",
                self.who(session),
                self.status(session),
                *(getattr(session, column) for column in _EXPORTED),
            )
            for session in sessions
        ]
        header = ("id", "started_utc", "player", "state", *_EXPORTED)
        return csv_response("sessions.csv", [header, *rows])
