"""The host's side of guests' phones: inviting them, admitting them and removing them."""

from uuid import UUID

from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from contests.access import Role, contest_for, hosted_night, owned_clubs
from contests.clubs import keeping
from contests.hosting import actions, renaming, seats
from contests.live import focus
from contests.models import Club, Joining, Night
from contests.nights import lifetime
from contests.people import roster
from contests.views.context import phones_context
from contests.views.refusals import refused
from games.web import limits
from games.web.devices import device_of

_FIELDS: dict[str, forms.Field] = {
    **dict.fromkeys(["name", "new_name"], forms.CharField(required=False)),
    "request": forms.IntegerField(required=False),
    "up_to": forms.IntegerField(),
    "merge": forms.BooleanField(required=False),
    "joining": forms.ChoiceField(choices=Joining),
}
# By the value of the field `seat`: the action, and the fields that it takes.
TOOLS: dict[str, tuple[actions.Action, tuple[str, ...]]] = {
    "admit": (seats.admit, ("name", "request", "new_name")),
    "admit-new": (seats.admit_new, ("up_to",)),
    "remove": (seats.remove, ("name", "request")),
    "remove-seat": (seats.remove_seat, ("name",)),
    "rename": (renaming.rename, ("name", "new_name", "merge")),
    "joining": (seats.set_joining, ("joining",)),
}


@require_POST
def invite(request: HttpRequest) -> HttpResponse:
    """Begins the night ahead of its first contest, so that there is a code to scan."""
    back = reverse("new-contest")
    if not limits.NEW_CONTESTS.spend(limits.address_of(request)):
        return refused(request, back, ValidationError(limits.NEW_CONTESTS.refusal, code="limit"))
    chosen = (each for each in owned_clubs(request) if str(each.pk) == request.POST.get("club"))
    with transaction.atomic():
        night = lifetime.for_new_contest(device_of(request))
        if (club := next(chosen, None)) and not Club.objects.keeping(night):
            keeping.keep(night, club)
    return redirect(f"{back}?phones")


@require_safe
def page(request: HttpRequest, code: str) -> HttpResponse:
    night = hosted_night(request, code)
    if night.has_ended:
        return redirect("screen-results", night.code)
    context = phones_context(request, night)
    scoreboard, seated = focus.in_focus(night), {person.key for person in context["seated"]}
    context |= {
        "scoreboard": scoreboard,
        "choices": Joining.choices,
        "removed": night.seat_requests.filter(removed=True).exclude(key__in=seated),
    }
    if scoreboard and scoreboard.due and not scoreboard.contest.sealed_at:
        context["may_be_added"] = roster.newcomers(night)
    return render(request, "contests/phones.html", context)


@require_safe
def news(request: HttpRequest, code: str) -> HttpResponse:
    """The parts about phones that the host's other pages keep up to date."""
    night = hosted_night(request, code)
    context = phones_context(request, night) | {"newcomers": roster.newcomers(night)}
    return render(request, "contests/phones_news.html", context)


@require_POST
def act(request: HttpRequest, code: str) -> HttpResponse:
    return _act(request, hosted_night(request, code))


@require_POST
def act_by_contest(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    return _act(request, contest_for(request, contest_id, Role.HOST).night)


def _act(request: HttpRequest, night: Night) -> HttpResponse:
    back = reverse("phones", args=[night.code])
    try:
        if (kind := request.POST.get("seat", "")) not in TOOLS:
            raise ValidationError(_("Say whether to admit the phone or to remove it."))
        action, fields = TOOLS[kind]
        arguments = {name: _FIELDS[name].clean(request.POST.get(name)) for name in fields}
        actions.perform(night, action, host=night.host, **arguments)
    except renaming.SamePersonError as question:
        context = {"back": back, "name": question.name, "new_name": question.new_name}
        return render(request, "contests/ask/merge.html", context)
    except ValidationError as refusal:
        return refused(request, back, refusal)
    return redirect(back)
