"""The page on which a turn is handed over and played, and what its player can change there."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from contests import access
from contests.models import Person, Turn
from contests.nights import lifetime
from contests.nights.changing import changing
from contests.people import colours, controls
from contests.people.badges import COLOURS, colour_of
from contests.results import targets
from contests.results.party import PartyResults
from contests.results.scoreboard import Scoreboard
from contests.views.refusals import refused
from games.views.boards import play_context
from games.views.language import no_such_language
from games.web import languages, preferences
from games.web.devices import device_of

_COLOURS_AS_SENT = {str(number): number for number in range(COLOURS)}


def turn_page(
    request: HttpRequest,
    template: str,
    scoreboard: Scoreboard,
    due: Turn,
    socket: str,
    controls_url: str,
    context: dict[str, Any],
) -> HttpResponse:
    contest, person, schedule = due.contest, due.entrant.person, scoreboard.schedule
    languages.switch_to(request, person.language)
    in_company = len(schedule.on_show) > 1
    context |= {
        "due": due,
        "gathering": in_company and due in schedule.gathering,
        "in_company": in_company,
        "is_beside": in_company and not context.get("phone"),
        "to_beat": None if in_company else targets.to_beat(scoreboard, due),
        "first_timer": contest.game not in person.games_played,
    } | play_context(
        contest.entry,
        f"{socket}?turn={due.pk}",
        controls.preferences_of(person, contest.night),
        preferencesUrl=controls_url,
        concealsPause=True,
        hidesStack=bool(due.terms.card and due.terms.card.is_dark),
        lesson="offered" if due.is_unranked else None,
    )
    if party := scoreboard.party:
        context |= _party_so_far(party, due)
    return render(request, template, context)


def _party_so_far(party: PartyResults, due: Turn) -> dict[str, Any]:
    if not (last := party.before(due.round)):
        return {}
    own = next((each for each in last.results if each.entrant == due.entrant), None)
    return {"last_round": last, "own_result": own, "own_points": party.totals[due.entrant]}


def picker_context(url: str, badge: int, closed: tuple[int, ...]) -> dict[str, Any]:
    """The context for contests/parts/colour_picker.html."""
    buttons = [
        {"number": n, "name": name, "own": n == colour_of(badge), "taken": n in closed}
        for n, name in enumerate(colours.NAMES)
    ]
    return {"colour_url": url, "colours": buttons}


@contextmanager
def changing_person(
    request: HttpRequest,
    code: str = "",
    loan: int = 0,
    contest_id: UUID | None = None,
    entrant: int = 0,
) -> Iterator[Person]:
    """Opens `changing` on the night, and yields the person whom the request may change.

    That is a seat's own person or its borrower or, on the host's device, a contest's player.
    """
    device = device_of(request)
    contest = access.contest_for(request, contest_id, access.Role.HOST) if contest_id else None
    known = contest.night if contest else access.night_with_code(code)
    if not (known and (contest or access.seated_at(known, device))):
        raise Http404
    with changing(known.pk, affects_results=False) as night:
        # Asked again, because they may have been merged or moved during the request.
        if contest_id:
            access.require_host(night, device)
        whose: dict[str, object] = {"seat": device}
        if contest_id:
            whose = {"entrants": entrant, "entrants__contest": contest_id}
        elif loan:
            lent = Turn.objects.filter(pk=loan, lender__seat=device, session__ended_at=None)
            whose = {"entrants__turns__in": lent, "seat": ""}
        person = get_object_or_404(night.people, **whose)
        lifetime.require_open(night)
        yield person


def _back(request: HttpRequest) -> str:
    """The contest's or the seat's own page, under which these addresses lie."""
    return "/".join(request.path.split("/")[:3]) + "/"


@require_POST
def save_controls(request: HttpRequest, **whose: Any) -> HttpResponse:
    try:
        with changing_person(request, **whose) as person:
            controls.change_preferences(person, preferences.changes_in(request))
    except ValidationError as refusal:
        return HttpResponse(refusal.messages[0], "text/plain", status=409)
    except ValueError as error:
        return HttpResponse(str(error), "text/plain", status=400)
    return HttpResponse(status=204)


@require_POST
def choose_language(request: HttpRequest, **whose: Any) -> HttpResponse:
    try:
        with changing_person(request, **whose) as person:
            if not (language := languages.named_in(request.POST)):
                return no_such_language()
            controls.set_language(person, language)
    except ValidationError as refusal:
        return refused(request, _back(request), refusal)
    return redirect(_back(request))


@require_POST
def choose_colour(request: HttpRequest, **whose: Any) -> HttpResponse:
    try:
        with changing_person(request, **whose) as person:
            if (colour := _COLOURS_AS_SENT.get(request.POST.get("colour", ""))) is None:
                cause = f"colour must be a whole number from 0 to {COLOURS - 1}."
                return HttpResponse(cause, "text/plain", status=400)
            colours.pick(person, colour)
    except lifetime.NightEndedError:
        pass  # Its page says so.
    except ValidationError as refusal:
        return refused(request, _back(request), refusal)
    return redirect(_back(request))
