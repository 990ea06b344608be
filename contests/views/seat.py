"""A phone that has a seat: its page, what it can ask for, and its news on any other page."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from contests import access
from contests.models import Turn
from contests.models.nights import OPEN_WHILE_UNTOUCHED
from contests.nights.state import NightState
from contests.results.scoreboard import Scoreboard
from contests.seats import joining, lending
from contests.seats.phone_view import PhoneView, phone_view
from contests.views.context import screen_in_a_frame
from contests.views.refusals import refused
from contests.views.turn import changing_person, picker_context, turn_page
from games.web import languages
from games.web.devices import device_of

SEAT_COOKIE = "blockfall_seat"
"""The cookie with a seat's night code, so other pages know without a query to ask for news."""
# The screen takes this long to name the winner, and no phone should give it away.
FINALE_LASTS = timedelta(seconds=5.5)


def seat_page(request: HttpRequest, state: NightState, phone: PhoneView) -> HttpResponse:
    night, scoreboard = state.night, state.scoreboard
    context = _context(state, phone)
    context["language_url"] = reverse("seat-language", args=[night.code])
    playable = scoreboard.playable if scoreboard else []
    turn = next((each for each in playable if each.pk == phone.turn), None)
    if (
        scoreboard
        and turn
        and (request.GET.get("turn") == str(turn.pk) or not phone.on_hosts_device)
    ):
        response = _turn_page(request, scoreboard, turn, context)
    else:
        languages.switch_to(request, phone.language)
        colour_url = reverse("seat-colour", args=[night.code])
        context |= picker_context(colour_url, phone.badge, phone.closed_colours)
        response = render(
            request, "seats/seat.html", context | {"show_url": screen_in_a_frame(night)}
        )
    lasts = timedelta() if night.has_ended else OPEN_WHILE_UNTOUCHED
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(
        SEAT_COOKIE, night.code, lasts, secure=secure, httponly=True, samesite="Lax"
    )
    return response


@require_safe
def news(request: HttpRequest, code: str) -> HttpResponse:
    """The line that a seated phone shows at the top of any other page."""
    night = access.night_with_code(code)
    state = NightState.shared(night) if night and night.host != device_of(request) else None
    if not (state and (phone := phone_view(state, device_of(request))) and phone.is_seated):
        return HttpResponseNotFound()
    return render(request, "seats/call.html", _context(state, phone))


@require_POST
def act(request: HttpRequest, code: str) -> HttpResponse:
    """Picks a team, lends the phone or rejoins, for a seated player.

    It takes `team`, or `lend`: a turn's id, or nothing to end a loan. With neither, they rejoin.
    """
    back = reverse("join", args=[code])
    try:
        with changing_person(request, code) as person:
            focus = person.night.focus
            if "team" in request.POST:
                joining.pick_team(person, request.POST.get("team", ""))
            elif "lend" not in request.POST:
                joining.come_back(person)
            elif focus and request.POST["lend"]:
                lending.lend(Scoreboard.of(focus), person, request.POST.get("lend", ""))
            elif focus:
                lending.take_back(Scoreboard.of(focus), person)
    except ValidationError as refusal:
        return refused(request, back, refusal)
    return redirect(back)


def _context(state: NightState, phone: PhoneView) -> dict[str, Any]:
    context: dict[str, Any] = {"night": state.night, "phone": phone}
    if scoreboard := state.scoreboard:
        context |= {"scoreboard": scoreboard, "contest": scoreboard.contest}
        # The teams' podium comes first.
        named_at = scoreboard.finished_at + FINALE_LASTS * (2 if phone.team_result else 1)
        if phone.result and phone.result.winners and named_at > timezone.now():
            context["winner_named_at"] = named_at
    return context


def _turn_page(
    request: HttpRequest, scoreboard: Scoreboard, turn: Turn, context: dict[str, Any]
) -> HttpResponse:
    """Renders a seat's turn. A lent phone uses and saves the borrower's controls and language."""
    code = scoreboard.contest.code
    whose: list[object] = [code] if turn.entrant.person.seat else [code, turn.pk]
    context |= {"language_url": reverse("seat-language", args=whose)}
    urls = f"/ws/seats/{code}/play/", reverse("seat-controls", args=whose)
    return turn_page(request, "seats/turn.html", scoreboard, turn, *urls, context)
