"""The best few seconds of the last turn, for whoever has the night's screen code."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from contests.live import focus
from contests.models import Night
from contests.results import highlights
from contests.views.codes import CodeForm
from games.infrastructure.compact_json import encode

_CODE_FORM = CodeForm("tv/enter_code.html", leads_to="screen")


@require_safe
@_CODE_FORM.finds_night
def last_turn(request: HttpRequest, night: Night) -> HttpResponse:
    scoreboard = focus.in_focus(night)
    turn = scoreboard.last_played if scoreboard else None
    if not (turn and turn.session):
        raise Http404
    return HttpResponse(encode(highlights.of_turn(turn, turn.session)), "application/json")
