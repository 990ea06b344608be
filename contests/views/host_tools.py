"""The host's page of tools, and the address of each action."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from contests.access import Role, contest_for
from contests.hosting import actions, nights, renaming, take_over
from contests.hosting.actions import Action
from contests.hosting.forms import changed_points
from contests.models import Contest
from contests.people import roster
from contests.results.night import NightResults
from contests.results.scoreboard import Scoreboard
from contests.views.context import host_context
from contests.views.refusals import refused
from games.web.devices import device_of
from games.web.links import shareable_url


@require_safe
def page(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    contest = contest_for(request, contest_id, Role.HOST, Role.OWNER)
    return _tools_page(request, contest) or redirect(contest)


@require_http_methods(["GET", "POST"])
def act(request: HttpRequest, contest_id: UUID, action: Action) -> HttpResponse:
    contest = contest_for(request, contest_id, Role.HOST, Role.OWNER)
    try:
        if request.method == "GET":
            return _ask_first(request, contest, action)
        done = actions.perform(
            contest, action, host=contest.night.host, **action.read(request.POST)
        )
    except renaming.SamePersonError as question:
        context = {"contest": contest, "name": question.name, "new_name": question.new_name}
        return render(request, "contests/ask/merge.html", context)
    except ValidationError as refusal:
        shown = {"refusal": refusal.messages[0], "kind": action.slug}
        tools = action.leads_to != "night" and _tools_page(request, contest, **shown)
        return tools or refused(request, contest, refusal)
    if "from_hand_over" in request.POST:
        return redirect(contest)
    # The contest's page, and any after a question, shows plainly enough what has happened.
    if not (action.asks_first or action.leads_to == "contest"):
        messages.success(request, done)
    return redirect(action.leads_to, contest.pk)


def _tools_page(request: HttpRequest, contest: Contest, **extra: Any) -> HttpResponse | None:
    """None if there is nothing to change, and for a club's owner on another device."""
    scoreboard, points = Scoreboard.of(contest), changed_points(request.POST)
    if not scoreboard.may["discard"] or device_of(request) != contest.night.host:
        return None
    context = host_context(request, contest) | {
        "scoreboard": scoreboard,
        "others": roster.taking_part(contest.night).exclude(entrants__contest=contest),
        "hosting_link": take_over.link_to(request, contest),
        "take_over_url": shareable_url(request, reverse("take-over")),
        "head_start_boxes": [
            (who, points.get(who.name) or who.head_start) for who in scoreboard.active
        ],
    }
    return render(request, "contests/tools.html", context | extra)


def _ask_first(request: HttpRequest, contest: Contest, action: Action) -> HttpResponse:
    if action is nights.end_night and not contest.night.has_ended:
        # Never saved: the question shows the table that an ending would leave.
        contest.night.ended_at = timezone.now()
        results = NightResults.of(contest.night)
        ending = {"contest": contest, "results": results, "table": results.table}
        return render(request, "contests/ask/end-night.html", ending)
    if not action.asks_first or action is nights.end_night:
        return redirect("host-tools", contest.pk)
    scoreboard = Scoreboard.of(contest)
    context = actions.require_allowed(scoreboard, action, action.read(request.GET))
    waiting = {turn.entrant for turn in scoreboard.schedule.waiting}
    context |= {"contest": contest, "scoreboard": scoreboard}
    context["ends_contest"] = waiting == {context.get("entrant")}
    return render(request, f"contests/ask/{action.slug}.html", context)
