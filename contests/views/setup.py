from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from hashlib import sha256
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from contests.access import Role, contest_for, owned_clubs
from contests.bounds import MOST_NAMES_IN_A_NIGHT, MOST_PLAYERS
from contests.hosting import actions, renaming
from contests.models import Contest, Night
from contests.nights import lifetime
from contests.people import pasting, regulars, roster
from contests.setup import starting
from contests.setup.forecast import Forecast
from contests.setup.forecast import forecast as forecast_for
from contests.setup.forms import MOST_BOXES, PARTY, ContestForm, UnfinishedContestForm, kinds
from contests.setup.plans import Plan
from contests.views.clubs.setup import ClubChoice
from contests.views.context import borrow_hosts_settings, host_context, join_context
from contests.views.refusals import refused
from games.catalog import CATALOG, default_game
from games.names import stored_key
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
    """Set-up for one device, or the lobby once the night is played on phones."""
    device = device_of(request)
    last, night = regulars.last_set_up(device), lifetime.tonight(device)
    seated = [person.name for person in night.people.exclude(seat="")] if night else []
    clubs = ClubChoice(request, night)
    if clubs.usual and not (night and night.contests.exists()):
        last = clubs.last_set_up() or last
    if request.method == "POST":
        in_lobby = "lobby" in request.POST
        form = ContestForm(_sent(request, night), clubs=owned_clubs(request))
    else:
        in_lobby = bool(night and (night.on_phones or seated)) and "pass" not in request.GET
        here = (
            [each.name for each in roster.lined_up(night)] if night and night.on_phones else seated
        )
        initial = _initial(request, last | {"players": here}) | {"club": clubs.usual}
        initial["teams"] = night.in_teams if night else clubs.played_in_teams()
        if in_lobby and not initial.get("together"):
            initial |= PARTY.values | {"together": True}
        form = ContestForm(initial=initial, clubs=owned_clubs(request))
    if form.is_valid():
        try:
            return _started(request, partial(_create, request, night, form.plan()))
        except ValidationError as refusal:
            form.add_error(None, refusal)
    cards = kinds(in_lobby=bool(night and in_lobby))
    context: dict[str, Any] = {"form": form, "games": CATALOG, "clubs": clubs, "kinds": cards}
    context |= {"forecast": _forecast(request)}
    page: dict[str, Any] = {"presets": [kind.values for kind in cards]}
    if night and in_lobby:
        context |= host_context(request, night) | join_context(request, night)
        context |= {"guests": roster.lined_up(night), "page": page}
        return render(request, "hosting/lobby.html", context)
    page |= {"last": last.get("players", []), "seated": seated, "mostPlayers": MOST_PLAYERS}
    page["limits"] = {
        "names": MOST_NAMES_IN_A_NIGHT,
        "boxes": MOST_BOXES,
        "characters": pasting.LONGEST_LIST,
    }
    context |= {
        "may_carry_on": lifetime.just_ended_in_a_club(device),
        "regulars": regulars.offered_on(device, night),
        "page": page,
    }
    return render(request, "contests/new.html", context)


def _sent(request: HttpRequest, night: Night | None) -> QueryDict:
    """The posted form data. A lobby's players are whoever is in it now, and any typed name."""
    data = request.POST.copy()
    if night and "lobby" in data:
        names = {person.key: person.name for person in roster.lined_up(night)}
        with suppress(ValidationError):
            data.setlist("players", pasting.entries(data.getlist("players")))
        typed = [name for name in data.getlist("players") if stored_key(name) not in names]
        data.setlist("players", [*names.values(), *typed])
    return data


@transaction.atomic
def _create(request: HttpRequest, night: Night | None, plan: Plan) -> Contest:
    """Applies the form's corrected names, and creates the contest.

    `was` and `now` hold the old and new names of people with phones who were renamed in the list.
    """
    sent, host = request.POST, device_of(request)
    for was, now in zip(sent.getlist("was"), sent.getlist("now"), strict=False):
        if night and roster.find(night, was) and not roster.find(night, now):
            actions.perform(night, renaming.rename, host=host, name=was, new_name=now)
    # Django masks the CSRF token afresh on each page, so two pages never send the same form.
    return starting.create_contest(host, plan, sha256(sent.urlencode().encode()).hexdigest())


def _initial(request: HttpRequest, initial: dict[str, Any]) -> dict[str, Any]:
    """The form's initial values: those given, overridden by the link's query string."""
    query = request.GET
    with suppress(ValueError, Http404):
        earlier = contest_for(request, UUID(query.get("after", "")), Role.HOST)
        names = starting.likely_next(earlier)
        evening_out = {name: initial.get(name) for name in ("even_out", "warm_up")}
        initial = evening_out | Plan.like(earlier, names).settings | {"players": names}
    if query.get("game") in CATALOG:
        # The game being played when "Game night" was switched on.
        initial |= {name: query.get(name) for name in ("game", "speed")}
        initial["steady"] = query.get("steady") in {"true", "on"}
    initial |= {name: True for name in ("even_out", "warm_up") if name in query}
    entry = CATALOG.get(initial.get("game", "")) or default_game()
    if initial.get("speed") not in entry.speed_labels:
        initial["speed"] = entry.rules.default_speed
    return initial | {"game": entry.key}


def _forecast(request: HttpRequest) -> Forecast:
    night = lifetime.tonight(device_of(request)) if request.POST else None
    form = UnfinishedContestForm(_sent(request, night), clubs=owned_clubs(request))
    return forecast_for(night, form.plan()) if form.is_valid() else Forecast()


@require_POST
def forecast(request: HttpRequest) -> HttpResponse:
    return JsonResponse(asdict(_forecast(request)))


@require_POST
def split_names(request: HttpRequest) -> HttpResponse:
    """Reads a pasted list for the set-up page's script, so that there is only one parser."""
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
    host, club = contest.night.host, owned_clubs(request).of_night(contest.night)
    return _follow_up(request, contest, partial(starting.rematch, contest, host, club))


@require_POST
def next_heat(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    contest = contest_for(request, contest_id, Role.HOST, Role.OWNER)
    start = partial(starting.start_next_heat, contest, contest.night.host)
    return _follow_up(request, contest, start)
