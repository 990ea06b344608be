"""A guest's phone: asking for a seat, and waiting for the host."""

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
from contests.seats.phone_view import phone_view
from contests.views.codes import CodeForm
from contests.views.context import screen_in_a_frame
from contests.views.seat import seat_page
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
    if not phone.is_seated:
        context = {"night": night, "phone": phone, "show_url": screen_in_a_frame(night)}
        return render(request, "seats/waiting.html", context)
    if device_of(request) == night.host:
        # The host's own pages play this seat's turns, among everything else that the host does.
        return redirect(state.scoreboard.contest if state.scoreboard else "new-contest")
    return seat_page(request, state, phone)


def _ask(request: HttpRequest, night: Night) -> HttpResponse:
    try:
        if not limits.SEAT_REQUESTS.spend(limits.address_of(request)):
            raise ValidationError(limits.SEAT_REQUESTS.refusal, code="limit")
        with changing(night.pk, affects_results=False) as locked:
            chosen = languages.named_in(request.GET) or languages.guests_choice(request)
            joining.ask(locked, device_of(request), request.POST.get("name", ""), chosen)
    except ValidationError as refusal:
        status = 429 if getattr(refusal, "code", None) == "limit" else 200
        return _form(request, night, refusal.messages[0], status)
    return redirect(reverse("join", args=[night.code]) + languages.own_query(request))


def _form(request: HttpRequest, night: Night, cause: str = "", status: int = 200) -> HttpResponse:
    people = list(roster.taking_part(night))
    last_time = joining.name_last_time(night, device_of(request))
    context = {
        "night": night,
        "cause": cause,
        "typed": request.POST.get("name", ""),
        "closed": night.joining == Joining.CLOSED or night.has_ended,
        "last_time": last_time,
        "free": [person for person in people if not (person.seat or person.name == last_time)],
        "seated": [person for person in people if person.seat],
    }
    return render(request, "seats/join.html", context, status=status)
