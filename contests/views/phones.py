"""The host's side of guests' phones: inviting them, admitting them and removing them."""

from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from contests.access import Role, contest_for, hosted_night, owned_clubs
from contests.clubs import keeping
from contests.hosting import actions, renaming
from contests.hosting.actions import ACTIONS, At
from contests.models import Club, Joining, Night
from contests.nights import lifetime
from contests.nights.state import NightState
from contests.people import roster
from contests.views.context import phones_context
from contests.views.refusals import refused
from games.web import limits
from games.web.devices import device_of

TOOLS = {slug: each for slug, each in ACTIONS.items() if each.at is At.SEATS or slug == "rename"}


@require_POST
def invite(request: HttpRequest) -> HttpResponse:
    """Begins the night ahead of its first contest, so that there is a code to scan."""
    back = reverse("new-contest")
    if not limits.NEW_CONTESTS.spend(limits.address_of(request)):
        return refused(request, back, ValidationError(limits.NEW_CONTESTS.refusal, code="limit"))
    chosen = (each for each in owned_clubs(request) if str(each.pk) == request.POST.get("club"))
    carrying_on = bool(request.POST.get("carry_on"))
    with lifetime.changing_tonight(device_of(request), carrying_on=carrying_on) as night:
        if (club := next(chosen, None)) and not Club.objects.keeping(night):
            keeping.keep(night, club)
    return redirect(f"{back}?phones")


@require_safe
def page(request: HttpRequest, code: str) -> HttpResponse:
    night = hosted_night(request, code)
    if night.has_ended:
        return redirect("screen-results", night.code)
    context = phones_context(request, night)
    scoreboard, seated = NightState(night).scoreboard, {person.key for person in context["seated"]}
    context |= {
        "scoreboard": scoreboard,
        "choices": Joining.choices,
        "removed": night.seat_requests.filter(removed=True).exclude(key__in=seated),
    }
    if scoreboard and scoreboard.may["add"]:
        context["may_be_added"] = roster.newcomers(night)
    return render(request, "contests/phones.html", context)


@require_POST
def act(request: HttpRequest, code: str) -> HttpResponse:
    return _act(request, hosted_night(request, code))


@require_POST
def act_by_contest(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    return _act(request, contest_for(request, contest_id, Role.HOST).night)


def _act(request: HttpRequest, night: Night) -> HttpResponse:
    back = reverse("phones", args=[night.code])
    try:
        if not (action := TOOLS.get(request.POST.get("seat", ""))):
            raise ValidationError(_("Say whether to admit the phone or to remove it."))
        actions.perform(night, action, host=night.host, **action.read(request.POST))
    except renaming.SamePersonError as question:
        context = {"back": back, "name": question.name, "new_name": question.new_name}
        return render(request, "contests/ask/merge.html", context)
    except ValidationError as refusal:
        return refused(request, back, refusal)
    return redirect(back)
