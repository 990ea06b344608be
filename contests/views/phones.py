"""The host's side of guests' phones: opening the lobby, admitting them and removing them."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from contests.access import Role, contest_for, hosted_night, owned_clubs
from contests.clubs import managing
from contests.hosting import actions, renaming, seats
from contests.hosting.actions import ACTIONS, At
from contests.hosting.teams import set_team
from contests.models import Club, Night
from contests.nights import lifetime
from contests.people import pasting, roster, teams
from contests.views.refusals import refused
from games.web import limits
from games.web.devices import device_of

# The lobby has no contest under whose address it could ask for these two.
TOOLS = {slug: each for slug, each in ACTIONS.items() if each.at is At.SEATS} | {
    each.slug: each for each in (renaming.rename, set_team)
}
# The settings carried from set-up into the lobby, which chooses its own length of contest.
_TAKEN_ALONG = ("game", "speed", "steady", "even_out", "warm_up")


@require_POST
def open_lobby(request: HttpRequest) -> HttpResponse:
    """Begins the night ahead of its first contest, so that there is a code to scan."""
    back = reverse("new-contest")
    chosen = (each for each in owned_clubs(request) if str(each.pk) == request.POST.get("club"))
    carrying_on = bool(request.POST.get("carry_on"))
    try:
        if not limits.NEW_CONTESTS.spend(limits.address_of(request)):
            raise ValidationError(limits.NEW_CONTESTS.refusal, code="limit")
        typed = seats.line_up.read(request.POST)
        with lifetime.changing_tonight(device_of(request), carrying_on=carrying_on) as night:
            if (club := next(chosen, None)) and not Club.objects.of_night(night):
                managing.add_night(night, club)
            is_first = not (night.on_phones or night.contests.exists())
            night.on_phones = night.in_lobby = True
            seats.line_up.run(night, **typed)
            if request.POST.get("teams") or (is_first and teams.last_night_in_teams(night)):
                listed = pasting.teams_in([request.POST.get("sheet", "")])
                teams.switch(night, on=True, listed=listed)
    except ValidationError as refusal:
        return refused(request, back, refusal)
    chosen_so_far = {name: request.POST[name] for name in _TAKEN_ALONG if name in request.POST}
    return redirect(reverse("new-contest", query=chosen_so_far))


@require_POST
def act(request: HttpRequest, code: str) -> HttpResponse:
    return _act(request, hosted_night(request, code))


@require_POST
def act_by_contest(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    return _act(request, contest_for(request, contest_id, Role.HOST).night)


@require_safe
def ask_to_merge(request: HttpRequest, code: str) -> HttpResponse:
    """Asks whether two names are one person. It is a GET, so Back and Reload resend nothing."""
    night, names = (
        hosted_night(request, code),
        (request.GET.get("name", ""), request.GET.get("new_name", "")),
    )
    back, people = _back(request, night), {roster.find(night, name) for name in names} - {None}
    if len(people) != len(names):
        return redirect(back)
    context = {"back": back, "name": names[0], "new_name": names[1]}
    context["action"] = reverse("seats", args=[night.code], query={"next": back})
    return render(request, "contests/ask/merge.html", context)


def _act(request: HttpRequest, night: Night) -> HttpResponse:
    back = _back(request, night)
    try:
        if not (action := TOOLS.get(request.POST.get("seat", ""))):
            raise ValidationError(_("Say whether to admit the phone or to remove it."))
        done = actions.perform(night, action, host=night.host, **action.read(request.POST))
    except renaming.SamePersonError as question:
        query = {"name": question.name, "new_name": question.new_name, "next": back}
        return redirect(reverse("ask-to-merge", args=[night.code], query=query))
    except ValidationError as refusal:
        return refused(request, back, refusal)
    if action is renaming.rename:
        messages.success(request, done)
    return redirect(back)


def _back(request: HttpRequest, night: Night) -> str:
    named = request.GET.get("next", "")
    if named.startswith("/") and url_has_allowed_host_and_scheme(named, allowed_hosts=None):
        return named
    return night.focus.get_absolute_url() if night.focus else reverse("new-contest")
