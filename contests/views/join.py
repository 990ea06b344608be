"""A guest's phone: asking for a seat, waiting for the host, and everything after that."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from contests import access
from contests.live.topics import announce_change
from contests.models import Joining, Night, Person
from contests.people import roster
from contests.seats import joining, versions
from contests.seats.outlook import Outlook, Outlooks
from contests.views.codes import CodeForm
from contests.views.colours import change_colour, picker_context
from contests.views.turn import change_controls, change_language, turn_page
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
    outlooks = Outlooks(night)
    outlook = outlooks.of(device_of(request))
    if outlook is None and night.has_ended:
        return redirect(reverse("screen-results", args=[night.code]) + languages.own_query(request))
    if outlook is None or ("again" in request.GET and not outlook.is_seated):
        return _form(request, night)
    if outlook.is_seated and device_of(request) == night.host:
        # The host's own pages play this seat's turns, among everything else that the host does.
        return redirect(outlooks.scoreboard.contest if outlooks.scoreboard else "new-contest")
    return _phone(request, outlooks, outlook)


def _ask(request: HttpRequest, night: Night) -> HttpResponse:
    try:
        if not limits.SEAT_REQUESTS.spend(limits.address_of(request)):
            raise ValidationError(limits.SEAT_REQUESTS.refusal, code="limit")
        joining.ask(night, device_of(request), request.POST.get("name", ""))
    except ValidationError as refusal:
        status = 429 if getattr(refusal, "code", None) == "limit" else 200
        return _form(request, night, refusal.messages[0], status)
    announce_change(night)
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


def _phone(request: HttpRequest, outlooks: Outlooks, outlook: Outlook) -> HttpResponse:
    night = outlooks.night
    context: dict[str, Any] = {
        "night": night,
        "outlook": outlook,
        "live": {"role": "phone", "version": versions.of_phone(outlook)},
    }
    if not outlook.is_seated:
        return render(request, "seats/waiting.html", context)
    languages.switch_to(request, outlook.language)
    context["language_url"] = reverse("seat-language", args=[night.code])
    colour_url = reverse("seat-colour", args=[night.code])
    context |= picker_context(colour_url, outlook.badge, outlook.closed_colours)
    if scoreboard := outlooks.scoreboard:
        contest = scoreboard.contest
        context |= {"scoreboard": scoreboard, "contest": contest}
        turn = next((each for each in scoreboard.playable if each.pk == outlook.turn), None)
        if turn and (request.GET.get("turn") == str(turn.pk) or not outlook.on_hosts_device):
            urls = f"/ws/seats/{night.code}/play/", reverse("seat-controls", args=[night.code])
            return turn_page(request, "seats/turn.html", scoreboard, turn, *urls, context)
    return render(request, "seats/seat.html", context)


def _person(request: HttpRequest, code: str) -> Person:
    night = access.night_with_code(code)
    if not (night and (person := access.seated_at(night, device_of(request)))):
        raise Http404
    return person


@require_POST
def save_controls(request: HttpRequest, code: str) -> HttpResponse:
    return change_controls(request, _person(request, code))


@require_POST
def choose_language(request: HttpRequest, code: str) -> HttpResponse:
    person = _person(request, code)
    return change_language(request, person, reverse("join", args=[person.night.code]))


@require_POST
def choose_colour(request: HttpRequest, code: str) -> HttpResponse:
    person = _person(request, code)
    return change_colour(request, person, reverse("join", args=[person.night.code]))
