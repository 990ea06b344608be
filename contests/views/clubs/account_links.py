"""Views in which a member asks for an account link, changes it or removes it."""

from typing import cast
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from contests import access
from contests.clubs import account_links
from contests.models import AccountLink, Club
from contests.people.directory import MemberDirectory
from contests.views.refusals import refused
from games.models import User


@login_required
@require_POST
def ask(
    request: HttpRequest, member_id: int, club_id: UUID | None = None, link: str = ""
) -> HttpResponse:
    club, back = access.club_for(request, club_id, link), request.path.removesuffix("me/")
    try:
        with transaction.atomic():
            member = MemberDirectory(Club.objects.filter(pk=club.pk).lock()).get(member_id)
            if not (member and member.name):
                raise Http404
            account_links.ask(club, member, cast("User", request.user))
    except ValidationError as refusal:
        return refused(request, back, refusal)
    return redirect(back)


@require_POST
def change(request: HttpRequest, account_link_id: int) -> HttpResponse:
    own = AccountLink.objects.filter(pk=account_link_id, account=request.user.pk or 0)
    get_object_or_404(own)
    if "unlink" in request.POST:
        own.delete()
        messages.success(request, _("Your account is no longer linked to that club."))
    else:
        own.update(shows_bests=request.POST.get("shows_bests") == "on")
    return redirect("today" if "today" in request.POST else "me")
