from collections import defaultdict
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from games.accounts import transfer
from games.catalog import CATALOG, game_choices, speed_choices
from games.models import GameSession, PersonalBest
from games.models.rules import rule_fields
from games.models.sessions import GameSessionQuerySet, Mode
from games.review.chart import Chart, Result
from games.review.voiding import set_excluded
from games.web.devices import device_of
from games.web.visitors import own_ended_session, player_of

SESSIONS_PER_PAGE = 20


class HistoryFilter(forms.Form):
    game = forms.ChoiceField(
        label=_("Game"), choices=lambda: [("", _("Any game")), *game_choices()], required=False
    )
    speed = forms.ChoiceField(
        label=_("Speed"), choices=lambda: [("", _("Any speed")), *speed_choices()], required=False
    )

    def chosen(self) -> dict[str, str]:
        self.full_clean()
        return {name: value for name, value in self.cleaned_data.items() if value}


def _records(request: HttpRequest) -> tuple[list[PersonalBest], GameSessionQuerySet]:
    player = player_of(request)
    sessions = GameSession.objects.played().defer("state").order_by("-ended_at")
    if player is None:
        return [], sessions.none()
    bests = player.bests.select_related("session").defer("session__state")
    return list(bests), sessions.filter(player=player)


def _charts(sessions: GameSessionQuerySet) -> list[tuple[str, Chart]]:
    """A titled chart for each game and speed, whose scores are not comparable. Latest first."""
    results: dict[Any, list[Result]] = defaultdict(list)
    columns = ("game", "speed", "steady", "pk", "ended_at", "score")
    for row in sessions.towards_bests().values_list(*columns):
        results[row[:3]].append(Result(*row[3:]))
    return [
        (GameSession(game=game, speed=speed, steady=steady).rules_label, Chart(newest_first[::-1]))
        for (game, speed, steady), newest_first in results.items()
    ]


@require_safe
def me(request: HttpRequest) -> HttpResponse:
    bests, sessions = _records(request)
    filters = HistoryFilter(request.GET, label_suffix="")
    chosen = sessions.ended().filter(**filters.chosen())
    listed = chosen.select_related("share")
    context: dict[str, Any] = {
        "bests": bests,
        "unfinished": sessions.unfinished().filter(mode=Mode.SOLO, game__in=list(CATALOG)),
        "filters": filters,
        "charts": _charts(chosen),
        "history": Paginator(listed, SESSIONS_PER_PAGE).get_page(request.GET.get("page")),
    }
    if request.user.is_authenticated:
        device = device_of(request)
        context["guest_sessions"] = transfer.guest_session_count(device)
        context["clashes"] = transfer.clashes(device, request.user)
    return render(request, "me.html", context)


@require_POST
def exclude(request: HttpRequest, session_id: UUID, *, excluded: bool) -> HttpResponse:
    player, session = own_ended_session(request, session_id, mode=Mode.SOLO)
    set_excluded(player, session, excluded=excluded)
    if excluded:
        messages.success(request, _("That round is off your record. History can put it back."))
    else:
        messages.success(request, _("That round is back on your record."))
    return redirect("me")


def _exported(session: GameSession) -> dict[str, Any]:
    return {
        "id": session.pk,
        **rule_fields(session.rules),
        "score": session.score,
        "lines": session.lines,
        "level": session.level,
        "placed": session.placed,
        "duration": session.duration,
        "reason": session.reason,
        "started_at": session.started_at,
        "ended_at": session.ended_at,
        "voided": session.voided_at is not None,
        "excluded": session.excluded_at is not None,
    }


@require_safe
def export(request: HttpRequest) -> HttpResponse:
    bests, sessions = _records(request)
    records = {
        "bests": [{**rule_fields(best.rules), "score": best.score} for best in bests],
        "sessions": [],
    }
    for session in sessions.ended().iterator():
        if session.mode == Mode.SOLO:
            records["sessions"].append(_exported(session))
        else:
            terms = {"mode": session.mode, "challenge": session.challenge, "day": session.daily_id}
            records.setdefault("other_sessions", []).append(_exported(session) | terms)
    return JsonResponse(records)
