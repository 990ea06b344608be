"""The host's panel, and the address of each action."""

from datetime import timedelta
from typing import NamedTuple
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
from contests.models import Contest, Entrant, Joining, Person, SeatRequest, Turn
from contests.people import roster
from contests.results.night import NightResults
from contests.results.scoreboard import Scoreboard
from contests.results.status import TurnStatus
from contests.rules.table import TableRow
from contests.views.context import host_context, join_context
from contests.views.refusals import refused
from games.web.devices import device_of
from games.web.links import shareable_url

# Long enough to undo a wrong tap. After that the phone can ask again.
REMOVED_IS_LISTED_FOR = timedelta(minutes=10)


class Row(NamedTuple):
    """One person in the panel."""

    person: Person
    entrant: Entrant | None
    turn: Turn | None
    """The person's turn, if it can be played now."""
    status: TurnStatus | None
    tonight: TableRow[Person] | None


@require_safe
def page(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    contest = contest_for(request, contest_id, Role.HOST, Role.OWNER)
    return _panel(request, contest) or redirect(contest)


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
        panel = action.leads_to != "night" and _panel(request, contest, refusal.messages[0])
        return panel or refused(request, contest, refusal)
    # The contest's page, and any after a question, shows plainly enough what has happened.
    if not (action.asks_first or action.leads_to == "contest"):
        messages.success(request, done)
    return redirect(action.leads_to, contest.pk)


def _panel(request: HttpRequest, contest: Contest, refusal: str = "") -> HttpResponse | None:
    """Renders the panel. None if there is nothing to change, or the device is not the host."""
    night, results = contest.night, NightResults.of(contest.night)
    scoreboard = results.scoreboard_of(contest)
    if not scoreboard.may["discard"] or device_of(request) != night.host:
        return None
    context = host_context(request, night) | join_context(request, night)
    context |= {
        "contest": contest,
        "entry": contest.entry,
        "scoreboard": scoreboard,
        "rows": _rows(results, scoreboard),
        "removed": _lately_removed(contest),
        "choices": Joining.choices,
        "screen_url": shareable_url(request, reverse("screen", args=[night.code])),
        "code_entry_url": shareable_url(request, reverse("tv")),
        "hosting_link": take_over.link_to(request, contest),
        "take_over_url": shareable_url(request, reverse("take-over")),
    }
    return render(request, "hosting/panel.html", context | {"refusal": refusal})


def _rows(results: NightResults, scoreboard: Scoreboard) -> list[Row]:
    """The contest's players in their order, and then everyone else who is here."""
    entrants = {entrant.person: entrant for entrant in scoreboard.entrants}
    turns = {turn.entrant.person: turn for turn in scoreboard.playable}
    return [
        Row(
            person,
            entrants.get(person),
            turn := turns.get(person),
            scoreboard.schedule.status_of(turn) if turn else None,
            results.row_of(person),
        )
        for person in dict.fromkeys(
            [*entrants, *roster.taking_part(results.night).select_related("team")]
        )
    ]


def _lately_removed(contest: Contest) -> list[SeatRequest]:
    night, since = contest.night, timezone.now() - REMOVED_IS_LISTED_FOR
    removed = night.seat_requests.filter(removed=True, changed_at__gt=since)
    return list(removed.exclude(key__in=night.people.exclude(seat="").values("key")))


def _ask_first(request: HttpRequest, contest: Contest, action: Action) -> HttpResponse:
    if action is nights.end_night and not contest.night.has_ended:
        # Never saved: the question shows the table that an ending would leave.
        contest.night.ended_at = timezone.now()
        results = NightResults.of(contest.night)
        ending = {"contest": contest, "results": results, "table": results.table}
        return render(request, "contests/ask/end-night.html", ending)
    if not action.asks_first or action is nights.end_night:
        return redirect("panel", contest.pk)
    scoreboard = Scoreboard.of(contest)
    context = actions.require_allowed(scoreboard, action, action.read(request.GET))
    waiting = {turn.entrant for turn in scoreboard.schedule.waiting}
    context |= {"contest": contest, "scoreboard": scoreboard}
    context["ends_contest"] = waiting == {context.get("entrant")}
    return render(request, f"contests/ask/{action.slug}.html", context)
