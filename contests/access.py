"""Who may see a contest. What is not yours is a 404."""

from datetime import timedelta
from uuid import UUID

from django.core import signing
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from contests import codes
from contests.models import Contest, Night, Turn
from contests.scoreboard import Scoreboard
from games.models import GameSession
from games.views.replays import own_session
from games.web import limits
from games.web.devices import device_of
from games.web.links import shareable_url

HOSTING_LINK_LIFETIME = timedelta(hours=1)
_HOSTING_SALT = "blockfall.hosting"


def hosted_contest(request: HttpRequest, contest_id: UUID) -> Contest:
    return get_object_or_404(Contest.objects.open(), pk=contest_id, night__host=device_of(request))


def readable_contest(request: HttpRequest, contest_id: UUID) -> Contest:
    if request.user.is_staff:
        return get_object_or_404(Contest, pk=contest_id)
    return hosted_contest(request, contest_id)


def reviewable_session(request: HttpRequest, session_id: UUID, *, with_seed: bool) -> GameSession:
    turn = Turn.objects.filter(session=session_id, session__ended_at__isnull=False).first()
    if turn is None or turn.session is None:
        return own_session(request, session_id)
    contest = readable_contest(request, turn.contest_id)
    if not (request.user.is_staff or Scoreboard(contest).finished):
        raise Http404
    if with_seed and seed_is_still_to_play(turn):
        raise Http404
    return turn.session


def seed_is_still_to_play(turn: Turn) -> bool:
    """A seed tells every piece to come, so it stays here while a turn is waiting to play it."""
    if not (turn.shares_pieces and turn.contest.is_open):
        return False
    return any(other.round == turn.round for other in Scoreboard(turn.contest).queue)


def watched_night(request: HttpRequest, typed: str) -> Night | None:
    address = limits.address_of(request)
    # A right guess is refused too: otherwise the refusal itself would tell wrong from right.
    if limits.WRONG_CODES.is_spent(address):
        return None
    night = Night.objects.open().filter(code=codes.normalise(typed)).first()
    if night is None:
        limits.WRONG_CODES.spend(address)
    return night


def watchable_session(
    request: HttpRequest, session_id: UUID, *, with_seed: bool, code: str
) -> GameSession:
    """For whoever has the screen code: a counted turn of a finished contest, and never a seed."""
    night = watched_night(request, code)
    turn = get_object_or_404(
        Turn, session=session_id, contest__night=night, contest__closed_at=None
    )
    scoreboard = Scoreboard(turn.contest)
    if with_seed or not (turn.session and scoreboard.finished and scoreboard.counts(turn)):
        raise Http404
    return turn.session


def hosting_link(request: HttpRequest, contest: Contest) -> str:
    token = signing.dumps([contest.pk.hex, contest.night.host_changes], salt=_HOSTING_SALT)
    return shareable_url(request, reverse("take-hosting", args=[token]))


def read_hosting_link(token: str) -> tuple[Contest, int]:
    """The contest, and how often its host had changed when the link was made."""
    try:
        pk, changes = signing.loads(token, salt=_HOSTING_SALT, max_age=HOSTING_LINK_LIFETIME)
    except signing.BadSignature:
        raise Http404 from None
    return get_object_or_404(Contest.objects.open(), pk=pk), changes
