from collections.abc import Callable
from itertools import zip_longest
from typing import Any, NamedTuple
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_safe

from contests import hosting, nights
from contests.access import hosted_contest, hosting_link
from contests.forms import clean_head_start
from contests.hosting.checks import Report, find_entrant, find_turn
from contests.models import Contest
from contests.scoreboard import Scoreboard
from contests.views.contest import contest_context
from contests.wording import listed
from games.web.links import shareable_url

_ID = forms.IntegerField()
_FIELDS: dict[str, forms.Field] = {
    "entrant": _ID,
    "turn": _ID,
    "name": forms.CharField(required=False),
    "include_incomplete": forms.BooleanField(required=False),
}


def _reader(*names: str) -> Callable[[QueryDict], dict[str, Any]]:
    return lambda data: {name: _FIELDS[name].clean(data.get(name)) for name in names}


def _edits(data: QueryDict, whose: str, what: str) -> dict[str, str]:
    """The boxes that were changed. A stale form must not put back what the others once held."""
    rows = zip_longest(data.getlist(whose) or [""], data.getlist(what), data.getlist("was"))
    return {who or "": typed or "" for who, typed, was in rows if was is None or typed != was}


def _new_names(data: QueryDict) -> dict[str, Any]:
    edits = _edits(data, "entrant", "name")
    return {"new_names": {_ID.clean(pk): name for pk, name in edits.items()}}


def _head_starts(data: QueryDict) -> dict[str, Any]:
    edits = _edits(data, "name", "points")
    return {"points": {name: clean_head_start(typed) for name, typed in edits.items()}}


class Tool(NamedTuple):
    action: Callable[..., Report]
    read: Callable[[QueryDict], dict[str, Any]] = _reader()
    # What cannot be undone has a page that asks first, and leads back to the contest.
    asks_first: bool = False


TOOLS = {
    "rename": Tool(hosting.rename, _new_names),
    "head-start": Tool(hosting.set_head_starts, _head_starts),
    "add": Tool(hosting.add, _reader("name")),
    "postpone": Tool(hosting.postpone, _reader("turn")),
    "reinstate": Tool(hosting.reinstate, _reader("entrant")),
    "take-back": Tool(hosting.take_back, _reader("turn")),
    "withdraw": Tool(hosting.withdraw, _reader("entrant"), asks_first=True),
    "replay": Tool(hosting.retake, _reader("turn"), asks_first=True),
    "play-off": Tool(hosting.play_off, asks_first=True),
    "finish": Tool(hosting.finish, _reader("include_incomplete"), asks_first=True),
    "close": Tool(hosting.close, asks_first=True),
    "end-night": Tool(hosting.end_night, asks_first=True),
}


def _tools_page(request: HttpRequest, contest: Contest, **extra: Any) -> HttpResponse:
    scoreboard = Scoreboard(contest)
    names, points = _edits(request.POST, "entrant", "name"), _edits(request.POST, "name", "points")
    context = contest_context(request, scoreboard) | {
        "hosting_link": hosting_link(request, contest),
        "take_over_url": shareable_url(request, reverse("take-over")),
        "name_boxes": [(who, names.get(str(who.pk)) or who.name) for who in scoreboard.entrants],
        "head_start_boxes": [
            (who, points.get(who.name) or who.head_start) for who in scoreboard.active
        ],
    }
    return render(request, "contests/tools.html", context | extra)


@require_safe
def page(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    return _tools_page(request, hosted_contest(request, contest_id))


@require_http_methods(["GET", "POST"])
def act(request: HttpRequest, contest_id: UUID, kind: str) -> HttpResponse:
    contest = hosted_contest(request, contest_id)
    if kind not in TOOLS:
        raise Http404
    tool = TOOLS[kind]
    try:
        if request.method == "GET":
            return _ask_first(request, contest, kind)
        done = hosting.perform(contest, tool.action, **tool.read(request.POST))
    except ValidationError as refusal:
        return _tools_page(request, contest, refusal=refusal.messages[0], kind=kind)
    if farewell := _farewell(contest, kind):
        messages.success(request, farewell, extra_tags=kind)
        return redirect("new-contest")
    if tool.asks_first or "from_hand_over" in request.POST:
        return redirect(contest)
    messages.success(request, done)
    return redirect("host-tools", contest.pk)


def _farewell(contest: Contest, kind: str) -> str:
    """The last word, if the contest is now out of the host's sight."""
    if kind != "end-night":
        return _("The contest is closed.") if kind == "close" else ""
    contest.night.refresh_from_db()
    winners = [row.name for row in nights.table(nights.as_it_ended(contest.night)) if row.rank == 1]
    if not winners:
        return _("The night is over.")
    words = ngettext(
        "The night is over, and %(names)s won it.",
        "The night is over. These players share the win: %(names)s.",
        len(winners),
    )
    return words % {"names": listed(winners)}


def _ask_first(request: HttpRequest, contest: Contest, kind: str) -> HttpResponse:
    if not TOOLS[kind].asks_first:
        return redirect("host-tools", contest.pk)
    scoreboard, arguments = Scoreboard(contest), TOOLS[kind].read(request.GET)
    context: dict[str, Any] = {"contest": contest, "scoreboard": scoreboard}
    if "entrant" in arguments:
        context["entrant"] = who = find_entrant(scoreboard, arguments["entrant"])
        context["ends_contest"] = {turn.entrant for turn in scoreboard.queue} == {who}
    if "turn" in arguments:
        context["turn"] = find_turn(scoreboard, arguments["turn"])
    if kind == "end-night":
        tonight = nights.scoreboards(contest)
        context["table"] = nights.table(tonight)
        context["unfinished"] = not all(each.finished for each in tonight)
    return render(request, f"contests/ask/{kind}.html", context)
