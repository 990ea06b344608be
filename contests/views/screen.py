"""What anyone who has a night's screen code may see. None of it needs a cookie."""

from functools import lru_cache
from typing import Any

from csp.decorators import csp_replace
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_http_methods, require_safe

from contests.models import Night
from contests.nights.state import NightState
from contests.results import exports, highlights
from contests.views.codes import CodeForm, View
from contests.views.context import join_context, night_context
from games.catalog import CATALOG
from games.infrastructure import wall_clock
from games.infrastructure.compact_json import encode
from games.views.boards import geometry
from games.web import languages
from games.web.devices import device_of

_CODE_FORM = CodeForm("tv/enter_code.html", leads_to="screen")


def _may_be_framed(view: View) -> Any:
    """Lets any site frame the view. That is safe, as a hidden click can change nothing here."""
    return xframe_options_exempt(csp_replace({"frame-ancestors": None})(view))


def _replays_at(night: Night) -> str:
    return reverse("screen", args=[night.code]) + "sessions/"


@_may_be_framed
@require_http_methods(["GET", "HEAD", "POST"])
def enter_code(request: HttpRequest) -> HttpResponse:
    return _CODE_FORM.enter(request)


@_may_be_framed
@require_safe
@_CODE_FORM.finds_night
def page(request: HttpRequest, night: Night) -> HttpResponse:
    return screen_page(request, night)


def screen_page(request: HttpRequest, night: Night | None, **context: Any) -> HttpResponse:
    """Renders the ranking screen. `night` is None for a club's screen between nights."""
    games = {key: {"geometry": geometry(e), "look": e.look} for key, e in CATALOG.items()}
    context |= {"light": "light" in request.GET, "framed": "framed" in request.GET}
    # A television's own clock may be wrong, and a count goes by the server's.
    context["page"] = {"games": games, "now": wall_clock.now().timestamp() * 1000}
    if night:
        state = NightState.shared(night)
        context |= join_context(request, night) | {
            "code": night.code,
            "night": night,
            "replays_at": _replays_at(night),
            "results": state.results if night.has_ended else None,
            "scoreboard": state.scoreboard,
            "has_a_seat": device_of(request) in state.seated,
        }
    return render(request, "tv/screen.html", context)


@require_safe
@_CODE_FORM.finds_night
def results(request: HttpRequest, night: Night) -> HttpResponse:
    state, own_language = NightState.shared(night), languages.own_query(request)
    page_number = request.GET.get("page", "")
    markup = _results_markup.__wrapped__ if settings.DEVELOPMENT else _results_markup
    context = {
        "code": night.code,
        "night": night,
        "has_a_seat": device_of(request) in state.seated,
        "markup": markup(state, page_number, own_language, get_language()),
    }
    return render(request, "tv/results.html", context)


@lru_cache(maxsize=16)
def _results_markup(state: NightState, page_number: str, own_language: str, _language: str) -> str:
    """The night's results as HTML. Cached, because the whole room opens them at once."""
    context = night_context(state.results, page_number)
    context |= {"replays_at": _replays_at(state.night), "own_language": own_language}
    return render_to_string("tv/night.html", context)


@require_safe
@_CODE_FORM.finds_night
def night_json(request: HttpRequest, night: Night) -> HttpResponse:
    return JsonResponse(exports.night_json(NightState.shared(night).results))


@require_safe
@_CODE_FORM.finds_night
def highlight(request: HttpRequest, night: Night) -> HttpResponse:
    """The best few seconds of the last turn."""
    scoreboard = NightState.shared(night).scoreboard
    turn = scoreboard.just_played if scoreboard else None
    if not (turn and turn.session):
        raise Http404
    return HttpResponse(encode(highlights.of_turn(turn, turn.session)), "application/json")
