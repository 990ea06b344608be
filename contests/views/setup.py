from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from hashlib import sha256
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from contests.access import Role, contest_for, owned_clubs
from contests.bounds import MOST_NAMES_IN_A_NIGHT, MOST_PLAYERS
from contests.models import Contest, Person
from contests.nights import lifetime
from contests.people import pasting, regulars
from contests.setup import starting
from contests.setup.forecast import Forecast
from contests.setup.forecast import forecast as forecast_for
from contests.setup.forms import MOST_BOXES, PRESETS, ContestForm, UnfinishedContestForm
from contests.setup.plans import Plan
from contests.views.clubs.setup import ClubChoice
from contests.views.context import borrow_hosts_settings, phones_context
from contests.views.refusals import refused
from games.catalog import CATALOG, default_game
from games.web import limits
from games.web.devices import device_of


def _started(request: HttpRequest, start: Callable[[], Contest]) -> HttpResponse:
    if not limits.NEW_CONTESTS.spend(limits.address_of(request)):
        raise ValidationError(limits.NEW_CONTESTS.refusal, code="limit")
    contest = start()
    borrow_hosts_settings(request, contest.night)
    return redirect(contest)


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    device = device_of(request)
    last, night = regulars.last_set_up(device), lifetime.tonight(device)
    phones = phones_context(request, night) if night else {}
    clubs = ClubChoice(request, night)
    if clubs.usual and not night:
        last = clubs.last_set_up() or last
    if request.method == "POST":
        form = ContestForm(request.POST, clubs=owned_clubs(request))
    else:
        initial = _initial(request, last, phones.get("seated", [])) | {"club": clubs.usual}
        form = ContestForm(initial=initial, clubs=owned_clubs(request))
    if form.is_valid():
        # Django masks the CSRF token afresh on each page, so two pages never send the same form.
        digest = sha256(request.POST.urlencode().encode()).hexdigest()
        try:
            return _started(request, lambda: starting.create_contest(device, form.plan(), digest))
        except ValidationError as refusal:
            form.add_error(None, refusal)
    context = phones | {
        "form": form,
        "shows_code": night and ("phones" in request.GET or phones["seated"]),
        "may_carry_on": lifetime.just_ended_in_a_club(device),
        "games": CATALOG,
        "clubs": clubs,
        "forecast": _forecast(request),
        "regulars": regulars.offered_on(device, night),
        "presets": PRESETS,
        "page": {
            "presets": [values for *_, values in PRESETS],
            "last": last.get("players", []),
            "mostPlayers": MOST_PLAYERS,
            "limits": {
                "names": MOST_NAMES_IN_A_NIGHT,
                "boxes": MOST_BOXES,
                "characters": pasting.LONGEST_LIST,
            },
        },
    }
    return render(request, "contests/new.html", context)


def _initial(request: HttpRequest, last: dict[str, Any], seated: list[Person]) -> dict[str, Any]:
    """The last set-up, for those who have a seat, unless the link that led here knows better."""
    query = request.GET
    initial: dict[str, Any] = last | {"players": [person.name for person in seated]}
    with suppress(ValueError, Http404):
        earlier = contest_for(request, UUID(query.get("after", "")), Role.HOST)
        initial = Plan.like(earlier, starting.likely_next(earlier)).form_values
    if query.get("game") in CATALOG:
        # The game being played when "Game night" was switched on.
        initial |= {name: query.get(name) for name in ("game", "speed")}
        initial["steady"] = query.get("steady") == "true"
    entry = CATALOG.get(initial.get("game", "")) or default_game()
    if initial.get("speed") not in entry.speed_labels:
        initial["speed"] = entry.rules.default_speed
    return initial | {"game": entry.key}


def _forecast(request: HttpRequest) -> Forecast:
    form = UnfinishedContestForm(request.POST, clubs=owned_clubs(request))
    if not form.is_valid():
        return Forecast()
    return forecast_for(lifetime.tonight(device_of(request)), form.plan())


@require_POST
def forecast(request: HttpRequest) -> HttpResponse:
    return JsonResponse(asdict(_forecast(request)))


@require_POST
def split_names(request: HttpRequest) -> HttpResponse:
    """For the set-up page's script, so that a pasted list is read in one place only."""
    try:
        readings = pasting.readings(request.POST.get("text", ""))
    except ValidationError as refusal:
        return HttpResponse(refusal.messages[0], "text/plain", status=400)
    return JsonResponse({"readings": [reading._asdict() for reading in readings]})


@require_http_methods(["GET", "HEAD", "POST"])
def forget_regulars(request: HttpRequest) -> HttpResponse:
    device = device_of(request)
    if request.method != "POST":
        names = sorted(regulars.names_on(device), key=str.casefold)
        return render(request, "contests/regulars.html", {"regulars": names})
    if "name" in request.POST:
        regulars.forget(device, request.POST.get("name", ""))
        return redirect("regulars")
    regulars.forget_all(device)
    return redirect("new-contest")


def _follow_up(
    request: HttpRequest, contest: Contest, start: Callable[[], Contest]
) -> HttpResponse:
    try:
        return _started(request, start)
    except ValidationError as refusal:
        return refused(request, contest, refusal)


@require_POST
def rematch(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    contest = contest_for(request, contest_id, Role.HOST, Role.OWNER)
    host, club = contest.night.host, owned_clubs(request).keeping(contest.night)
    return _follow_up(request, contest, partial(starting.rematch, contest, host, club))


@require_POST
def next_heat(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    contest = contest_for(request, contest_id, Role.HOST, Role.OWNER)
    start = partial(starting.start_next_heat, contest, contest.night.host)
    return _follow_up(request, contest, start)
