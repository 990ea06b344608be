"""The page on which a turn is handed over and played."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from contests.access import Role, contest_for
from contests.live.topics import announce_change
from contests.models import Person, Turn
from contests.nights import lifetime
from contests.people import controls
from contests.results import targets
from contests.results.scoreboard import Scoreboard
from contests.views.colours import change_colour
from contests.views.refusals import refused
from games.views.boards import play_context
from games.views.language import no_such_language
from games.web import languages, preferences
from games.web.devices import device_of

TIME_TO_SEE_HEAD_STARTS = timedelta(seconds=10)


def turn_page(
    request: HttpRequest,
    template: str,
    scoreboard: Scoreboard,
    due: Turn,
    socket: str,
    controls_url: str,
    context: dict[str, Any],
) -> HttpResponse:
    contest, person, queue = due.contest, due.entrant.person, scoreboard.queue
    languages.switch_to(request, person.language)
    in_company = len(queue.on_show) > 1
    context |= {
        "due": due,
        "gathering": in_company and due in queue.gathering,
        "in_company": in_company,
        "to_beat": None if in_company else targets.to_beat(scoreboard, due),
        "first_timer": contest.game not in person.games_played,
    } | play_context(
        contest.entry,
        f"{socket}?turn={due.pk}",
        controls.preferences_of(person, contest.night),
        preferencesUrl=controls_url,
        concealsPause=True,
        holdsReadyMs=0 if device_of(request) == contest.night.host else _hold(scoreboard),
        lesson="offered" if due.warm_up else None,
    )
    return render(request, template, context)


def _hold(scoreboard: Scoreboard) -> int:
    """For how many milliseconds a phone waits, so that the host sees what the warm-up has given."""
    last = scoreboard.last_played
    if not (last and last.warm_up and scoreboard.has_head_starts) or scoreboard.queue.warm_ups:
        return 0
    left = scoreboard.finished_at + TIME_TO_SEE_HEAD_STARTS - timezone.now()
    return max(0, left // timedelta(milliseconds=1))


def change_controls(request: HttpRequest, person: Person) -> HttpResponse:
    try:
        lifetime.require_open(person.night)
        controls.change_preferences(person, preferences.changes_in(request))
    except ValidationError as refusal:
        return HttpResponse(refusal.messages[0], "text/plain", status=409)
    except ValueError as error:
        return HttpResponse(str(error), "text/plain", status=400)
    return HttpResponse(status=204)


def change_language(request: HttpRequest, person: Person, back: str) -> HttpResponse:
    if not (language := languages.named_in(request.POST)):
        return no_such_language()
    try:
        lifetime.require_open(person.night)
    except ValidationError as refusal:
        return refused(request, back, refusal)
    controls.set_language(person, language)
    announce_change(person.night)
    return redirect(back)


@require_POST
def save_controls(request: HttpRequest, contest_id: UUID, entrant: int) -> HttpResponse:
    contest = contest_for(request, contest_id, Role.HOST)
    return change_controls(request, get_object_or_404(contest.entrants, pk=entrant).person)


@require_POST
def choose_language(request: HttpRequest, contest_id: UUID, entrant: int) -> HttpResponse:
    contest = contest_for(request, contest_id, Role.HOST)
    person = get_object_or_404(contest.entrants, pk=entrant).person
    return change_language(request, person, contest.get_absolute_url())


@require_POST
def choose_colour(request: HttpRequest, contest_id: UUID, entrant: int) -> HttpResponse:
    contest = contest_for(request, contest_id, Role.HOST)
    person = get_object_or_404(contest.entrants, pk=entrant).person
    return change_colour(request, person, contest.get_absolute_url())
