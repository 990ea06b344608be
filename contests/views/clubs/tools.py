"""The owner's page of tools, and the page of each."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from contests.access import owned_club
from contests.clubs import account_links, seasons
from contests.hosting import actions, nights
from contests.models import Club, Member, Night
from contests.nights.changing import changing, changing_club
from contests.people.directory import MemberDirectory
from contests.views.clubs import tool_forms
from contests.views.clubs.tool_forms import Tool
from contests.views.refusals import refused
from games.web.devices import device_of
from games.web.links import shareable_url

_form_page = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
def page(request: HttpRequest, club_id: UUID) -> HttpResponse:
    club = owned_club(request, club_id)
    waiting = list(account_links.in_club(club).filter(agreed=False))
    directory = MemberDirectory(club)
    context = {
        "club": club,
        "base": club.get_absolute_url(),
        "link": shareable_url(request, club.shared_url, lasting=True),
        "season": seasons.current(club),
        "may_take_season_back": seasons.can_be_taken_back(club),
        "members": directory.present,
        "removed": club.removed_nights.select_related("night").order_by("-night__created_at"),
        "waiting": [(account_link, directory[account_link.member_id]) for account_link in waiting],
    }
    return render(request, "clubs/tools.html", context)


@_form_page
def on_club(request: HttpRequest, club_id: UUID, kind: str) -> HttpResponse:
    return _use(request, club_id, tool_forms.ON_THE_CLUB, kind, lambda club: club)


@_form_page
def on_member(request: HttpRequest, club_id: UUID, member_id: int, kind: str) -> HttpResponse:
    def find(club: Club) -> Member:
        member = get_object_or_404(club.members, pk=member_id)
        if not member.name or bool(member.merged_into_id) != (kind == "undo-merge"):
            raise ValidationError(_("That person has been merged, separated or removed since."))
        return member

    return _use(request, club_id, tool_forms.ON_A_MEMBER, kind, find)


@_form_page
def on_night(request: HttpRequest, club_id: UUID, night_id: int, kind: str) -> HttpResponse:
    def find(club: Club) -> Night:
        whose = "removal__club" if kind == "put-back" else "in_club__club"
        return get_object_or_404(Night, pk=night_id, **{whose: club})

    return _use(request, club_id, tool_forms.ON_A_NIGHT, kind, find)


@_form_page
def on_account_link(
    request: HttpRequest, club_id: UUID, account_link_id: int, kind: str
) -> HttpResponse:
    def find(club: Club) -> object:
        if not (account_link := account_links.in_club(club).filter(pk=account_link_id).first()):
            raise ValidationError(_("That request has been withdrawn or answered."))
        return account_link

    return _use(request, club_id, tool_forms.ON_A_LINK, kind, find)


def _use(
    request: HttpRequest,
    club_id: UUID,
    tools: Mapping[str, Callable[..., Tool[Any]]],
    kind: str,
    find: Callable[[Club], object],
) -> HttpResponse:
    club, form = owned_club(request, club_id), None
    if kind not in tools:
        raise Http404
    acts = request.method == "POST"
    try:
        with ExitStack() as held:
            if acts:
                held.enter_context(changing_club(club_id))
                club = owned_club(request, club_id)
            subject = find(club)
            if acts and isinstance(subject, Night):
                subject = held.enter_context(changing(subject.pk))
            form = tools[kind](club, subject, request.POST if acts else None)
            done = form.act() if form.is_valid() else None
    except ValidationError as refusal:
        if form is None:
            return refused(request, club.get_absolute_url(), refusal)
        form.add_error(None, refusal)
        done = None
    if done is None:
        return render(request, form.page, {"club": club, "form": form})
    messages.success(request, done)
    return redirect(form.onward)


@require_POST
def host_here(request: HttpRequest, club_id: UUID, night_id: int) -> HttpResponse:
    """Moves a night that is under way to this device."""
    club = owned_club(request, club_id)
    night, device = get_object_or_404(Night, pk=night_id, in_club__club=club), device_of(request)
    try:
        if night.host != device:
            actions.perform(night, nights.move_hosting, host=None, device=device)
    except ValidationError as refusal:
        return refused(request, club.get_absolute_url(), refusal)
    return redirect(night.focus or "new-contest")
