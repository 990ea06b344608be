from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.accounts.transfer import guest_session_count
from games.catalog import game_choices, speed_choices
from games.models import GameSession, PersonalBest
from games.models.rules import rule_fields
from games.models.sessions import GameSessionQuerySet
from games.review.chart import MOST_POINTS, Chart
from games.web.devices import device_of
from games.web.visitors import player_of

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
    sessions = GameSession.objects.ended().defer("state").order_by("-ended_at")
    if player is None:
        return [], sessions.none()
    return list(player.bests.all()), sessions.filter(player=player)


def _chart(sessions: GameSessionQuerySet, best: PersonalBest) -> Chart:
    latest = sessions.counted().filter(**rule_fields(best.rules))[:MOST_POINTS]
    return Chart.of(list(latest.values_list("ended_at", "score"))[::-1])


@require_safe
def me(request: HttpRequest) -> HttpResponse:
    bests, sessions = _records(request)
    filters = HistoryFilter(request.GET, label_suffix="")
    history = Paginator(sessions.filter(**filters.chosen()), SESSIONS_PER_PAGE)
    context = {
        "bests": [(best, _chart(sessions, best)) for best in bests],
        "filters": filters,
        "history": history.get_page(request.GET.get("page")),
        "guest_sessions": request.user.is_authenticated and guest_session_count(device_of(request)),
    }
    return render(request, "me.html", context)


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
    }


@require_safe
def export(request: HttpRequest) -> HttpResponse:
    bests, sessions = _records(request)
    return JsonResponse(
        {
            "bests": [{**rule_fields(best.rules), "score": best.score} for best in bests],
            "sessions": [_exported(session) for session in sessions.iterator()],
        }
    )
