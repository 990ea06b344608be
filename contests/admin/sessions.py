"""Adds a turn's details to the admin for sessions, since `games` knows nothing of contests."""

from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse

from contests.admin.search import entrants_called
from contests.models import Turn
from contests.results.scoreboard import Scoreboard
from games.admin.sessions import GameSessionAdmin
from games.models import GameSession

admin.site.unregister(GameSession)


@admin.register(GameSession)
class SessionWithTurnAdmin(GameSessionAdmin):
    def get_queryset(self, request: HttpRequest) -> QuerySet[GameSession]:
        turns = Prefetch("turn", Turn.objects.select_related("entrant__person", "contest"))
        return super().get_queryset(request).prefetch_related(turns)

    def of_people(self, term: str, *, exactly: bool) -> Q:
        turns = Turn.objects.filter(entrant__in=entrants_called(term, exactly=exactly))
        in_contests = Q(pk__in=turns.values("session")) if turns.exists() else Q()
        return super().of_people(term, exactly=exactly) | in_contests

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        turn = getattr(context["original"], "turn", None)
        context["seed_is_secret"] = turn and turn.seed_is_still_to_play
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description="player")
    def who(self, session: GameSession) -> str:
        return super().who(session) if session.player_id else _name_in_contest(session)

    @admin.display(description="state", ordering="standing")
    def status(self, session: GameSession) -> str:
        turn = None if session.player_id else getattr(session, "turn", None)
        why = turn and not session.voided_at and turn.why_not_counted
        if turn and why and turn.replaced:
            why = Scoreboard.of(turn.contest).why_not_counted(turn)
        return f"Does not count: {why}" if why else super().status(session)


def _name_in_contest(session: GameSession) -> str:
    return session.turn.entrant.name if hasattr(session, "turn") else ""
