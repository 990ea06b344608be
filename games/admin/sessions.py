from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.views.decorators.http import require_POST

from games.admin import search
from games.admin.read_only import ReadOnly
from games.admin.states import STATES, StateFilter, state_expression
from games.admin.verifying import verify_some
from games.models import Flag, GameSession
from games.play.damage import DamagedError
from games.review.ledger import ledger
from games.review.verification import checked_replay
from games.review.voiding import set_voided
from games.storage.database import as_saved
from games.templatetags.blockfall import clock
from games.web import csv_styles
from games.web.spreadsheets import long_csv_response

LEDGER_ROWS_PER_PAGE = 250
_ROWS_AT_ONCE = 200
_EXPORTED = ("mode", "game", "speed", "steady", "score", "lines", "level", "placed", "duration")


def session_url(session_id: UUID) -> str:
    return reverse("admin:games_gamesession_change", args=[session_id])


class ListWithoutStates(ChangeList):
    def get_queryset(self, *args: Any, **kwargs: Any) -> Any:
        """The list's sessions, without the `state` column.

        Only the list defers it: a live session's page needs its state from the same read as its
        row.
        """
        return super().get_queryset(*args, **kwargs).defer("state")


@admin.register(GameSession)
class GameSessionAdmin(ReadOnly, admin.ModelAdmin[GameSession]):
    list_display = (
        "started_at",
        "who",
        "status",
        "score",
        "mode",
        "game",
        "speed_name",
        "lines",
        "length",
    )
    list_filter = (StateFilter, "mode", "game", "speed", "steady", "challenge", "started_at")
    # Each filter's counts would read the whole table once more.
    show_facets = admin.ShowFacets.NEVER
    # This only turns the box on: see `get_search_results`.
    search_fields = ("id",)
    search_help_text = (
        "A name, “Guest”, a screen code, a session's id, or a day such as 2026-12-24."
    )
    ordering = ("-started_at",)
    actions = ("verify", "export_csv")
    view_on_site = show_full_result_count = False
    list_per_page = 50
    fields = (
        ("who", "mode"),
        ("game", "speed_name", "challenge"),
        ("score", "lines", "level", "placed"),
        ("length", "pace"),
        ("started_at", "ended_at"),
        ("status", "why"),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[GameSession]:
        # Not joins, which would be made for every row before the list is sorted.
        sessions = GameSession.objects.visible().played()
        return sessions.prefetch_related("player__user").annotate(standing=state_expression())

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return ListWithoutStates

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[GameSession], search_term: str
    ) -> tuple[QuerySet[GameSession], bool]:
        """Finds sessions by player, id or day. An exact name wins: Ed, if he exists, hides Fred."""
        if not (term := search_term.strip()):
            return queryset, False
        people = self.of_people(term, exactly=True) or self.of_people(term, exactly=False)
        return queryset.filter(people | search.by_id(term) | search.by_day(term)), False

    def of_people(self, term: str, *, exactly: bool) -> Q:
        """A filter for the sessions of people with this name. Empty if there is no such person."""
        players = search.players_called(term, exactly=exactly)
        return Q(player__in=players) if players.exists() else Q()

    def get_urls(self) -> list[URLPattern]:
        def posted(view: Any) -> Any:
            return self.admin_site.admin_view(require_POST(view))

        return [
            path("<uuid:pk>/verify/", posted(self.verify_view), name="session-verify"),
            path("<uuid:pk>/void/", posted(self.void_view), {"voided": True}, "session-void"),
            path(
                "<uuid:pk>/restore/", posted(self.void_view), {"voided": False}, "session-restore"
            ),
            path(
                "<uuid:pk>/dismiss/<int:flag_id>/", posted(self.dismiss_view), name="flag-dismiss"
            ),
            *super().get_urls(),
        ]

    # Columns

    @admin.display(description="player")
    def who(self, session: GameSession) -> str:
        return str(session.player or "")

    @admin.display(description="speed", ordering="speed")
    def speed_name(self, session: GameSession) -> str:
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
    def pace(self, session: GameSession) -> str:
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
            entries = ledger(checked_replay(session))
            context["board"] = as_saved(session).game.board
        except DamagedError as error:
            Flag.objects.raise_damage(session, error)
            context["unreadable"] = error
        else:
            pages = Paginator(entries, LEDGER_ROWS_PER_PAGE)
            context["ledger"] = pages.get_page(request.GET.get("ledger"))
            for part in ["drop_points", "clear_points", "goal_points"]:
                context[part] = sum(getattr(entry, part) for entry in entries)
        return super().render_change_form(request, context, *args, **kwargs)

    def verify_view(self, request: HttpRequest, pk: UUID) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        self.verify(request, GameSession.objects.filter(pk=pk))
        return redirect(session_url(pk))

    def void_view(self, request: HttpRequest, pk: UUID, voided: bool) -> HttpResponse:
        reason = self._words_of_reviewer(request, "reason")
        session = get_object_or_404(GameSession.objects.ended(), pk=pk)
        done = "Voided" if voided else "Restored"
        try:
            with transaction.atomic():
                if reason and set_voided(session, voided=voided, reason=reason):
                    self.log_change(request, session, f"{done}: {reason}")
                    messages.success(request, f"{done} the session.")
                elif reason:
                    already = "voided" if voided else "counting"
                    cause = f"This session was already {already}. Nothing changed."
                    messages.warning(request, cause)
        except ValidationError as refusal:
            messages.error(request, f"Nothing changed. {refusal.messages[0]}")
        return redirect(session_url(pk))

    def dismiss_view(self, request: HttpRequest, pk: UUID, flag_id: int) -> HttpResponse:
        note = self._words_of_reviewer(request, "note")
        flag = get_object_or_404(Flag, session=pk, pk=flag_id)
        with transaction.atomic():
            if note and flag.dismiss(request.user.get_username(), note):
                self.log_change(request, flag.session, f"Dismissed “{flag}” with the note: {note}")
                messages.success(request, "Dismissed the flag.")
            elif note:
                messages.warning(request, "This flag was already dismissed. Nothing changed.")
        return redirect(session_url(pk))

    def _may_void(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.change_gamesession")

    def _words_of_reviewer(self, request: HttpRequest, field: str) -> str | None:
        if not self._may_void(request):
            raise PermissionDenied
        try:
            return str(forms.CharField(max_length=200).clean(request.POST.get(field)))
        except ValidationError:
            messages.error(request, f"Give a {field}, in at most 200 characters.")
            return None

    # Actions

    @admin.action(description="Verify against seed and inputs", permissions=["view"])
    def verify(self, request: HttpRequest, sessions: QuerySet[GameSession]) -> HttpResponse | None:
        return verify_some(self.admin_site, request, sessions)

    @admin.action(description="Export as CSV", permissions=["view"])
    def export_csv(self, request: HttpRequest, sessions: QuerySet[GameSession]) -> HttpResponseBase:
        rows = (
            (
                session.pk,
                session.started_at.replace(microsecond=0, tzinfo=None),
                self.who(session),
                self.status(session),
                *(getattr(session, column) for column in _EXPORTED),
            )
            for session in sessions.iterator(_ROWS_AT_ONCE)
        )
        header = ("id", "started_utc", "player", "state", *_EXPORTED)
        return long_csv_response(
            "sessions.csv", header, rows, csv_styles.for_a_spreadsheet(request)
        )
