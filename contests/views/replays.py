"""Which recorded turns a visitor may watch, and whose seed they may have."""

from uuid import UUID

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from contests import access
from contests.access import Role
from contests.models import Turn
from contests.results.scoreboard import Scoreboard
from games.models import GameSession
from games.views.replays import own_session
from games.web import limits


def reviewable_session(request: HttpRequest, session_id: UUID, *, with_seed: bool) -> GameSession:
    turn = Turn.objects.filter(session=session_id, session__ended_at__isnull=False).first()
    if turn is None or turn.session is None:
        return own_session(request, session_id)
    roles = access.roles_of(request, turn.contest.night)
    if not (Role.STAFF in roles or (Role.HOST in roles and Scoreboard.of(turn.contest).completed)):
        raise Http404
    if with_seed and seed_is_still_to_play(turn):
        raise Http404
    return turn.session


def watchable_session(
    request: HttpRequest, session_id: UUID, *, with_seed: bool, code: str
) -> GameSession:
    """For whoever has the screen code: a counted turn of a completed contest, and never a seed."""
    night = access.watched_night(limits.guesser_of(request), code)
    turn = get_object_or_404(
        Turn, session=session_id, contest__night=night, contest__discarded_at=None
    )
    scoreboard = Scoreboard.of(turn.contest)
    if with_seed or not (turn.session and scoreboard.completed and scoreboard.counts(turn)):
        raise Http404
    return turn.session


def seed_is_still_to_play(turn: Turn) -> bool:
    """A seed tells every piece to come, so it stays here while the host could yet play it."""
    if not (turn.shares_pieces and turn.contest.night.is_readable):
        return False
    queue = Scoreboard.of(turn.contest).queue
    return any(other.round == turn.round for other in [*queue.waiting, *queue.retakes])
