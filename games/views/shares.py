"""Sharing a round by a link, and playing against a recorded round."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.models import Share
from games.names import clean_name, trim
from games.review import sharing
from games.views.play import solo_context
from games.views.replays import Finder, Recording, explains_refusals, frames_data, others_recording
from games.web.visitors import own_ended_session


def shared_recording(request: HttpRequest, link: str, *, with_seed: bool) -> Recording:
    session = get_object_or_404(
        sharing.shareable_sessions().select_related("share"), share__link=link
    )
    if with_seed:
        raise Http404
    return others_recording(request, session, session.share.name, link)


@require_POST
def share(request: HttpRequest, session_id: UUID) -> HttpResponse:
    player, session = own_ended_session(request, session_id)
    typed = request.POST.get("name", "")
    try:
        if not sharing.share(player, session, trim(typed) and clean_name(typed)):
            raise ValidationError(_("A round that staff have voided cannot be shared."))
    except ValidationError as refusal:
        messages.error(request, refusal.messages[0], extra_tags="error")
        return redirect(session)
    return redirect(f"{session.get_absolute_url()}#share")


@require_POST
def unshare(request: HttpRequest, session_id: UUID) -> HttpResponse:
    session = own_ended_session(request, session_id)[1]
    Share.objects.filter(session=session).delete()
    messages.success(request, _("The link no longer works."))
    return redirect(session)


@require_safe
@explains_refusals
def beat(request: HttpRequest, find: Finder, **route: Any) -> HttpResponse:
    recording = find(request, with_seed=False, **route)
    rival = recording.session
    context = solo_context(
        request,
        rival.entry,
        f"/ws/duels/{sharing.ticket_for(rival, recording.link)}/",
        hidesStack=bool(rival.card and rival.card.is_dark),
        rival={**frames_data(rival, at="../"), "score": rival.score},
    )
    context |= {"card": rival.card, "time_limit": rival.time_limit, "rival": rival}
    context |= {"piece_limit": rival.piece_limit, "name": recording.name}
    return render(request, "play/duel.html", context)
