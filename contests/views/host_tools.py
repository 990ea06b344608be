from collections.abc import Callable
from typing import Any, NamedTuple
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from contests import hosting
from contests.access import hosted_contest, hosting_link, read_hosting_link
from contests.models import Contest
from contests.scoreboard import Scoreboard
from contests.views.contest import contest_context
from games.web.devices import device_of

_FIELDS: dict[str, forms.Field] = {
    "entrant": forms.IntegerField(),
    "turn": forms.IntegerField(),
    "name": forms.CharField(required=False),
    "include_incomplete": forms.BooleanField(required=False),
}


class Tool(NamedTuple):
    action: Callable[..., str]
    arguments: tuple[str, ...] = ()
    # What cannot be undone has a page that asks first, and leads back to the contest.
    asks_first: bool = False


TOOLS = {
    "rename": Tool(hosting.rename, ("entrant", "name")),
    "add": Tool(hosting.add, ("name",)),
    "postpone": Tool(hosting.postpone, ("turn",)),
    "reinstate": Tool(hosting.reinstate, ("entrant",)),
    "withdraw": Tool(hosting.withdraw, ("entrant",), asks_first=True),
    "replay": Tool(hosting.retake, ("turn",), asks_first=True),
    "finish": Tool(hosting.finish, ("include_incomplete",), asks_first=True),
    "close": Tool(hosting.close, asks_first=True),
}


def _tools_page(request: HttpRequest, contest: Contest, **extra: Any) -> HttpResponse:
    context = contest_context(request, Scoreboard(contest))
    context["hosting_link"] = hosting_link(request, contest)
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
    data = request.POST if request.method == "POST" else request.GET
    try:
        arguments = {name: _FIELDS[name].clean(data.get(name)) for name in tool.arguments}
        if request.method == "GET":
            return _ask_first(request, contest, kind, arguments)
        done = hosting.perform(contest, tool.action, **arguments)
    except ValidationError as refusal:
        return _tools_page(request, contest, refusal=refusal.messages[0], kind=kind, sent=data)
    if kind == "close":
        messages.success(request, _("The contest is closed."))
        return redirect("new-contest")
    if tool.asks_first:
        return redirect(contest)
    messages.success(request, done)
    return redirect("host-tools", contest.pk)


def _ask_first(
    request: HttpRequest, contest: Contest, kind: str, arguments: dict[str, Any]
) -> HttpResponse:
    if not TOOLS[kind].asks_first:
        return redirect("host-tools", contest.pk)
    scoreboard = Scoreboard(contest)
    context: dict[str, Any] = {"contest": contest, "scoreboard": scoreboard}
    if "entrant" in arguments:
        context["entrant"] = who = hosting.find_entrant(scoreboard, arguments["entrant"])
        context["ends_contest"] = {turn.entrant for turn in scoreboard.queue} == {who}
    if "turn" in arguments:
        context["turn"] = hosting.find_turn(scoreboard, arguments["turn"])
    return render(request, f"contests/ask/{kind}.html", context)


@require_http_methods(["GET", "POST"])
def take_hosting(request: HttpRequest, token: str) -> HttpResponse:
    contest, changes = read_hosting_link(token)
    device = device_of(request)
    if contest.night.host == device:
        return redirect(contest)
    if contest.night.host_changes != changes:
        raise Http404
    if request.method == "GET":
        return render(request, "contests/take_hosting.html", {"scoreboard": Scoreboard(contest)})
    try:
        hosting.perform(contest, hosting.move_hosting, device=device, after_changes=changes)
    except ValidationError:
        raise Http404 from None
    return redirect(contest)
