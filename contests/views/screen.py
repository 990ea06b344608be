"""What anyone who has a night's screen code may see. None of it needs a cookie."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_http_methods, require_safe

from contests import codes, nights
from contests.access import watched_night
from contests.honours import honoured
from contests.models import Night
from contests.scoreboard import Scoreboard
from games.catalog import CATALOG
from games.views.boards import geometry
from games.web import languages, limits
from games.web.links import shareable_url

_View = Callable[..., HttpResponse]


def _may_be_framed(view: _View) -> Any:
    """There is nothing on these pages that a hidden click could change."""
    return xframe_options_exempt(csp_replace({"frame-ancestors": None})(view))


def _own_language(request: HttpRequest) -> str:
    """A screen keeps its language in its address: its browser may be the host's as well."""
    return languages.query_for(languages.named_in(request.GET))


def _code_form(request: HttpRequest, typed: str, cause: str, status: int) -> HttpResponse:
    context = {"typed": typed, "cause": cause, "language_named": languages.named_in(request.GET)}
    return render(request, "tv/enter_code.html", context, status=status)


def _by_code(view: Callable[[HttpRequest, Night], HttpResponse]) -> _View:
    @wraps(view)
    def finding(request: HttpRequest, code: str) -> HttpResponse:
        if limits.WRONG_CODES.is_spent(limits.address_of(request)):
            return _code_form(request, code, limits.WRONG_CODES.refusal, 429)
        if night := watched_night(request, code):
            return view(request, night)
        return _code_form(request, code, _("No open contest has that code."), 404)

    return finding


@_may_be_framed
@require_http_methods(["GET", "HEAD", "POST"])
def enter_code(request: HttpRequest) -> HttpResponse:
    typed = request.POST.get("code") or request.GET.get("code", "")
    code = codes.normalise(typed)
    if len(code) == codes.LENGTH:
        return redirect(reverse("screen", args=[code]) + _own_language(request))
    return _code_form(request, typed, typed and _("A code has six letters and digits."), 200)


@_may_be_framed
@require_safe
@_by_code
def page(request: HttpRequest, night: Night) -> HttpResponse:
    games = {key: {"geometry": geometry(e), "look": e.look} for key, e in CATALOG.items()}
    context = {
        "code": night.code,
        "scoreboard": nights.in_focus(night),
        "own_language": _own_language(request),
        "light": "light" in request.GET,
        "screen_url": shareable_url(request, reverse("screen", args=[night.code])),
        "page": {"socket": f"/ws/tv/{night.code}/", "games": games},
    }
    return render(request, "tv/screen.html", context)


@require_safe
@_by_code
def results(request: HttpRequest, night: Night) -> HttpResponse:
    tonight = [*map(Scoreboard, night.contests.open().order_by("created_at"))]
    context = {
        "code": night.code,
        "scoreboards": [*map(honoured, tonight)],
        "table": nights.table(tonight) if len(tonight) > 1 else [],
    }
    return render(request, "tv/results.html", context)
