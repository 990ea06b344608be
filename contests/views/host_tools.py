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
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from contests.access import Role, contest_for
from contests.hosting import (
    actions,
    endings,
    live_turns,
    moving,
    nights,
    players,
    renaming,
    retakes,
    warm_ups,
)
from contests.hosting.checks import find_entrant, find_turn
from contests.models import Contest
from contests.people import roster
from contests.results.night import NightResults
from contests.results.scoreboard import Scoreboard
from contests.setup.head_starts import clean_head_start
from contests.views.context import host_context
from contests.views.refusals import refused
from games.web import languages
from games.web.devices import device_of
from games.web.links import shareable_url

_FIELDS: dict[str, forms.Field] = {
    **dict.fromkeys(["entrant", "turn"], forms.IntegerField()),
    **dict.fromkeys(["name", "new_name"], forms.CharField(required=False)),
    **dict.fromkeys(["include_incomplete", "merge"], forms.BooleanField(required=False)),
}


def _reader(*names: str) -> Callable[[QueryDict], dict[str, Any]]:
    return lambda data: {name: _FIELDS[name].clean(data.get(name)) for name in names}


def _changed_points(data: QueryDict) -> dict[str, str]:
    """The boxes that were changed. A stale form must not put back what the others once held."""
    rows = zip_longest(data.getlist("name") or [""], data.getlist("points"), data.getlist("was"))
    return {who or "": typed or "" for who, typed, was in rows if was is None or typed != was}


def _head_starts(data: QueryDict) -> dict[str, Any]:
    """A hand-over may be in its player's language, and the host may type in that or their own."""
    shown_in = languages.if_written(data.get("from_hand_over", ""))
    changed = _changed_points(data).items()
    return {"points": {who: clean_head_start(typed, shown_in) for who, typed in changed}}


class Tool(NamedTuple):
    action: actions.Action
    read: Callable[[QueryDict], dict[str, Any]] = _reader()
    asks_first: bool = False
    leads_to: str = "host-tools"


TOOLS = {
    "rename": Tool(renaming.rename, _reader("name", "new_name", "merge")),
    "head-start": Tool(players.set_head_starts, _head_starts),
    "add": Tool(players.add, _reader("name")),
    "postpone": Tool(players.postpone, _reader("turn")),
    "reinstate": Tool(players.reinstate, _reader("entrant")),
    "take-back": Tool(retakes.take_back, _reader("turn")),
    "offer-warm-up": Tool(warm_ups.offer, _reader("entrant"), leads_to="contest"),
    "skip-warm-up": Tool(warm_ups.skip, _reader("entrant")),
    "skip-warm-ups": Tool(warm_ups.skip_all, leads_to="contest"),
    "withdraw": Tool(players.withdraw, _reader("entrant"), asks_first=True, leads_to="contest"),
    "retake": Tool(retakes.retake, _reader("turn"), asks_first=True, leads_to="contest"),
    "play-off": Tool(endings.play_off, asks_first=True, leads_to="contest"),
    "finish": Tool(
        endings.finish, _reader("include_incomplete"), asks_first=True, leads_to="contest"
    ),
    "go": Tool(live_turns.go, leads_to="contest"),
    "call-phones": Tool(live_turns.call_phones, leads_to="contest"),
    "end-turn": Tool(live_turns.end_turn, _reader("turn"), asks_first=True, leads_to="contest"),
    "discard": Tool(endings.discard, leads_to="night"),
    "bring-back": Tool(endings.bring_back, leads_to="night"),
    "end-night": Tool(nights.end_night, asks_first=True, leads_to="night"),
    "carry-on": Tool(nights.carry_on, leads_to="night"),
}


def _tools_page(request: HttpRequest, contest: Contest, **extra: Any) -> HttpResponse:
    scoreboard, points = Scoreboard.of(contest), _changed_points(request.POST)
    context = host_context(request, contest) | {
        "scoreboard": scoreboard,
        "others": roster.taking_part(contest.night).exclude(entrants__contest=contest),
        "hosting_link": moving.link_to(request, contest),
        "take_over_url": shareable_url(request, reverse("take-over")),
        "head_start_boxes": [
            (who, points.get(who.name) or who.head_start) for who in scoreboard.active
        ],
    }
    return render(request, "contests/tools.html", context | extra)


@require_safe
def page(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    contest = contest_for(request, contest_id, Role.HOST, Role.OWNER)
    return _tools_page(request, contest) if _has_tools(request, contest) else redirect(contest)


def _has_tools(request: HttpRequest, contest: Contest) -> bool:
    """A club's owner may act from any device, but the page keeps up by way of the host's socket."""
    return contest.is_open and device_of(request) == contest.night.host


@require_http_methods(["GET", "POST"])
def act(request: HttpRequest, contest_id: UUID, kind: str) -> HttpResponse:
    contest = contest_for(request, contest_id, Role.HOST, Role.OWNER)
    if not (tool := TOOLS.get(kind)):
        raise Http404
    try:
        if request.method == "GET":
            return _ask_first(request, contest, kind)
        arguments = tool.read(request.POST)
        done = actions.perform(contest, tool.action, host=contest.night.host, **arguments)
    except renaming.SamePersonError as question:
        context = {"contest": contest, "name": question.name, "new_name": question.new_name}
        return render(request, "contests/ask/merge.html", context)
    except ValidationError as refusal:
        if tool.leads_to == "night" or not _has_tools(request, contest):
            return refused(request, contest, refusal)
        return _tools_page(request, contest, refusal=refusal.messages[0], kind=kind)
    if "from_hand_over" in request.POST:
        return redirect(contest)
    # The contest's page, and any after a question, shows plainly enough what has happened.
    if not (tool.asks_first or tool.leads_to == "contest"):
        messages.success(request, done)
    return redirect(tool.leads_to, contest.pk)


def _ask_first(request: HttpRequest, contest: Contest, kind: str) -> HttpResponse:
    if kind == "end-night" and not contest.night.has_ended:
        # Never saved: the question shows the table that an ending would leave.
        contest.night.ended_at = timezone.now()
        results = NightResults.of(contest.night)
        ending = {"contest": contest, "results": results, "table": results.table}
        return render(request, "contests/ask/end-night.html", ending)
    if not (TOOLS[kind].asks_first and contest.is_open):
        return redirect("host-tools", contest.pk)
    scoreboard, arguments = Scoreboard.of(contest), TOOLS[kind].read(request.GET)
    context: dict[str, Any] = {"contest": contest, "scoreboard": scoreboard}
    if "entrant" in arguments:
        context["entrant"] = who = find_entrant(scoreboard, arguments["entrant"])
        context["ends_contest"] = {turn.entrant for turn in scoreboard.queue.waiting} == {who}
    if "turn" in arguments:
        context["turn"] = find_turn(scoreboard, arguments["turn"])
    return render(request, f"contests/ask/{kind}.html", context)
