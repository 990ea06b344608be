"""A guest's phone: asking for a seat, waiting for the host, and everything after that."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from contests.models import Joining, Night
from contests.nights.changing import changing
from contests.nights.state import NightState
from contests.people import roster
from contests.seats import joining
from contests.seats.phone_view import PhoneView, phone_view
from contests.views.codes import CodeForm
from contests.views.turn import picker_context, turn_page
from games.web import languages, limits
from games.web.devices import device_of

_CODE_FORM = CodeForm("seats/enter_code.html", leads_to="join")


@require_http_methods(["GET", "HEAD", "POST"])
def enter_code(request: HttpRequest) -> HttpResponse:
    return _CODE_FORM.enter(request)


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, code: str) -> HttpResponse:
    # A phone that has just scanned the code has no cookie yet, and counts for itself all the same.
    device_of(request)
    return _page(request, code)


@_CODE_FORM.finds_night
def _page(request: HttpRequest, night: Night) -> HttpResponse:
    if request.method == "POST":
        return _ask(request, night)
    state = NightState.shared(night)
    phone = phone_view(state, device_of(request))
    if phone is None and night.has_ended:
        return redirect(reverse("screen-results", args=[night.code]) + languages.own_query(request))
    if phone is None or ("again" in request.GET and not phone.is_seated):
        return _form(request, night)
    if phone.is_seated and device_of(request) == night.host:
        # The host's own pages play this seat's turns, among everything else that the host does.
        return redirect(state.scoreboard.contest if state.scoreboard else "new-contest")
    return _phone(request, state, phone)


def _ask(request: HttpRequest, night: Night) -> HttpResponse:
    try:
        if not limits.SEAT_REQUESTS.spend(limits.address_of(request)):
            raise ValidationError(limits.SEAT_REQUESTS.refusal, code="limit")
        with changing(night.pk, affects_results=False) as locked:
            joining.ask(locked, device_of(request), request.POST.get("name", ""))
    except ValidationError as refusal:
        status = 429 if getattr(refusal, "code", None) == "limit" else 200
        return _form(request, night, refusal.messages[0], status)
    return redirect(reverse("join", args=[night.code]) + languages.own_query(request))


def _form(request: HttpRequest, night: Night, cause: str = "", status: int = 200) -> HttpResponse:
    people = list(roster.taking_part(night))
    context = {
        "night": night,
        "cause": cause,
        "typed": request.POST.get("name", ""),
        "closed": night.joining == Joining.CLOSED or night.has_ended,
        "free": [person for person in people if not person.seat],
        "seated": [person for person in people if person.seat],
    }
    return render(request, "seats/join.html", context, status=status)


def _phone(request: HttpRequest, state: NightState, phone: PhoneView) -> HttpResponse:
    night = state.night
    context: dict[str, Any] = {"night": night, "phone": phone}
    if not phone.is_seated:
        return render(request, "seats/waiting.html", context)
    languages.switch_to(request, phone.language)
    context["language_url"] = reverse("seat-language", args=[night.code])
    colour_url = reverse("seat-colour", args=[night.code])
    context |= picker_context(colour_url, phone.badge, phone.closed_colours)
    if scoreboard := state.scoreboard:
        contest = scoreboard.contest
        context |= {"scoreboard": scoreboard, "contest": contest}
        turn = next((each for each in scoreboard.playable if each.pk == phone.turn), None)
        if turn and (request.GET.get("turn") == str(turn.pk) or not phone.on_hosts_device):
            urls = f"/ws/seats/{night.code}/play/", reverse("seat-controls", args=[night.code])
            return turn_page(request, "seats/turn.html", scoreboard, turn, *urls, context)
    return render(request, "seats/seat.html", context)
