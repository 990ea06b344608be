"""Views that create a club, and add a night to one."""

from typing import cast
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from contests import access
from contests.access import Role
from contests.clubs import managing
from contests.clubs.history import History
from contests.models import Club, Night
from contests.nights.changing import changing
from contests.wording import listed
from games.models import User


class NewChampionError(ValidationError):
    """The night would change who won a closed season, and the owner has yet to agree to that."""


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "clubs/new.html")
    try:
        with transaction.atomic():
            club = managing.found(cast("User", request.user), request.POST.get("name", ""))
    except ValidationError as refusal:
        return render(request, "clubs/new.html", {"cause": refusal.messages[0]})
    return redirect(club)


@require_http_methods(["GET", "HEAD", "POST"])
def keep(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    contest = access.contest_for(request, contest_id, Role.HOST, Role.OWNER)
    context = {"contest": contest, "clubs": access.owned_clubs(request)}
    try:
        managing.require_no_club(contest.night)
    except ValidationError as refusal:
        return render(request, "clubs/keep.html", context | {"refusal": refusal.messages[0]})
    if request.method != "POST":
        return render(request, "clubs/keep.html", context)
    try:
        with changing(contest.night_id) as night:
            access.require_host(night, contest.night.host)
            club = _keep(request, night)
    except NewChampionError as question:
        return render(request, "clubs/keep.html", context | {"question": question.messages[0]})
    except ValidationError as refusal:
        return render(request, "clubs/keep.html", context | {"cause": refusal.messages[0]})
    messages.success(request, _("%(club)s keeps this night now.") % {"club": club})
    if club.members.exclude(people__night=contest.night).exists() or club.nights.count() > 1:
        return redirect("club-night-tool", club.pk, contest.night_id, "match")
    return redirect(club)


def _keep(request: HttpRequest, night: Night) -> Club:
    if chosen := request.POST.get("club"):
        clubs = access.owned_clubs(request)
        if not (club := next((each for each in clubs if str(each.pk) == chosen), None)):
            raise Http404
    elif isinstance(request.user, User):
        club = managing.found(request.user, request.POST.get("name", ""))
    else:
        raise ValidationError(_("A club belongs to an account. Sign in or sign up first."))
    before = History(club)
    managing.add_night(night, club)
    after = History(club)
    for season in before.seasons[:-1] if "change_champion" not in request.POST else []:
        old, new = before.champions(season), after.champions(season)
        if set(old) != set(new):
            words = _(
                "This night was played in %(season)s, which is closed. With it, the title "
                "would go to %(new)s instead of %(old)s."
            )
            raise NewChampionError(
                words % {"season": season, "new": listed(new), "old": listed(old)}
            )
    return club
