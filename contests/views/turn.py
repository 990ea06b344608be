"""The page on which a turn is handed over and played."""

from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import translation
from django.views.decorators.http import require_POST

from contests.access import Role, contest_for
from contests.models import Contest, Person, Turn
from contests.nights import lifetime
from contests.people import controls
from contests.results import targets
from contests.results.scoreboard import Scoreboard
from contests.views.refusals import refused
from games.views.boards import play_context
from games.views.language import no_such_language
from games.web import languages, preferences
from games.web.visitors import player_of


def turn_page(
    request: HttpRequest, scoreboard: Scoreboard, due: Turn, context: dict[str, Any]
) -> HttpResponse:
    contest, person, to_beat = due.contest, due.entrant.person, targets.to_beat(scoreboard, due)
    if languages.if_offered(person.language):
        translation.activate(person.language)
    controls.borrow_from(player_of(request), contest.night)
    context |= {
        "language_url": reverse("players-language", args=[contest.pk, due.entrant.pk]),
        "own_language": languages.query_for(person.language),
        "due": due,
        "to_beat": to_beat,
        "first_timer": contest.game not in person.games_played,
        "head_start_boxes": [(who, who.head_start) for who in scoreboard.active],
    } | play_context(
        contest.entry,
        f"/ws/contests/{contest.pk}/play/",
        controls.preferences_of(person, contest.night),
        preferencesUrl=reverse("controls", args=[contest.pk, due.entrant.pk]),
        contest={
            "turn": due.pk,
            "toBeat": to_beat,
            "revision": context["revision"],
            "revisionUrl": context["revision_url"],
        },
    )
    return render(request, "contests/turn.html", context)


def _person(contest: Contest, entrant: int) -> Person:
    lifetime.require_open(contest.night)
    return get_object_or_404(contest.entrants, pk=entrant).person


@require_POST
def save_controls(request: HttpRequest, contest_id: UUID, entrant: int) -> HttpResponse:
    contest = contest_for(request, contest_id, Role.HOST)
    try:
        controls.change_preferences(_person(contest, entrant), preferences.changes_in(request))
    except ValidationError as refusal:
        return HttpResponse(refusal.messages[0], "text/plain", status=409)
    except ValueError as error:
        return HttpResponse(str(error), "text/plain", status=400)
    return HttpResponse(status=204)


@require_POST
def choose_language(request: HttpRequest, contest_id: UUID, entrant: int) -> HttpResponse:
    contest = contest_for(request, contest_id, Role.HOST)
    if not (language := languages.named_in(request.POST)):
        return no_such_language()
    try:
        controls.set_language(_person(contest, entrant), language)
    except ValidationError as refusal:
        return refused(request, contest, refusal)
    return redirect(contest)
