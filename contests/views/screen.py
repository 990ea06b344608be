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

from contests.access import seated_at
from contests.live import focus
from contests.models import Night
from contests.results import exports, highlights
from contests.results.night import NightResults
from contests.views.codes import CodeForm, View
from contests.views.context import join_context, night_context
from games.catalog import CATALOG
from games.infrastructure.compact_json import encode
from games.views.boards import geometry
from games.web import languages
from games.web.devices import device_of

_CODE_FORM = CodeForm("tv/enter_code.html", leads_to="screen")


def _may_be_framed(view: View) -> Any:
    """There is nothing on these pages that a hidden click could change."""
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


def screen_page(
    request: HttpRequest, night: Night, follows: dict[str, str] | None = None
) -> HttpResponse:
    """It loads again when the address in `follows` gives another version."""
    games = {key: {"geometry": geometry(e), "look": e.look} for key, e in CATALOG.items()}
    context = {
        "code": night.code,
        "night": night,
        "replays_at": _replays_at(night),
        "results": NightResults.of(night) if night.has_ended else None,
        "scoreboard": None if night.has_ended else focus.in_focus(night),
        "has_a_seat": seated_at(night, device_of(request)),
        "light": "light" in request.GET,
        **join_context(request, night),
        "page": {
            "socket": f"/ws/tv/{night.code}/",
            "revisionUrl": reverse("screen-revision", args=[night.code]),
            "highlightUrl": reverse("screen-highlight", args=[night.code]),
            "games": games,
            "follows": follows,
        },
    }
    return render(request, "tv/screen.html", context)


@require_safe
@_CODE_FORM.finds_night
def results(request: HttpRequest, night: Night) -> HttpResponse:
    as_of, own_language = focus.revision(night), languages.own_query(request)
    page_number = request.GET.get("page", "")
    markup = _results_markup.__wrapped__ if settings.DEVELOPMENT else _results_markup
    context = {
        "code": night.code,
        "night": night,
        "has_a_seat": seated_at(night, device_of(request)),
        "revision": as_of,
        "revision_url": reverse("screen-revision", args=[night.code]),
        "markup": markup(night, page_number, own_language, (as_of, get_language())),
    }
    return render(request, "tv/results.html", context)


@lru_cache(maxsize=32)
def _results_markup(night: Night, page_number: str, own_language: str, _version: object) -> str:
    """The whole room opens this at once, and it is the same for all of them."""
    context = night_context(NightResults.of(night), page_number)
    context |= {"replays_at": _replays_at(night), "own_language": own_language}
    return render_to_string("tv/night.html", context)


@require_safe
@_CODE_FORM.finds_night
def night_json(request: HttpRequest, night: Night) -> HttpResponse:
    return JsonResponse(exports.night_json(NightResults.of(night)))


@require_safe
@_CODE_FORM.finds_night
def revision(request: HttpRequest, night: Night) -> HttpResponse:
    return HttpResponse(focus.revision(night), "text/plain")


@require_safe
@_CODE_FORM.finds_night
def highlight(request: HttpRequest, night: Night) -> HttpResponse:
    """The best few seconds of the last turn."""
    scoreboard = focus.in_focus(night)
    turn = scoreboard.just_played if scoreboard else None
    if not (turn and turn.session):
        raise Http404
    return HttpResponse(encode(highlights.of_turn(turn, turn.session)), "application/json")
