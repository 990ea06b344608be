"""Which recorded turns a visitor may watch, and whose seed they may have."""

from uuid import UUID

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from contests import access
from contests.access import Role
from contests.clubs import account_links
from contests.models import Turn
from contests.people.directory import MemberDirectory
from contests.results.scoreboard import Scoreboard
from games.models import GameSession
from games.views.replays import Recording, others_recording, own_recording
from games.web import limits


def reviewable_session(request: HttpRequest, session_id: UUID, *, with_seed: bool) -> Recording:
    turn = Turn.objects.filter(session=session_id, session__ended_at__isnull=False).first()
    if turn is None or turn.session is None:
        return own_recording(request, session_id, with_seed=with_seed)
    roles = access.roles_of(request, turn.contest.night)
    is_theirs = not roles.isdisjoint({Role.HOST, Role.OWNER})
    if not (
        Role.STAFF in roles or (is_theirs and Scoreboard.of(turn.contest).schedule.has_a_result)
    ):
        raise Http404
    if with_seed and turn.seed_is_still_to_play:
        raise Http404
    return Recording(turn.session, turn.entrant.name)


def watchable_session(
    request: HttpRequest, session_id: UUID, *, with_seed: bool, code: str
) -> Recording:
    """A counted turn of a finished contest, for whoever has the screen code. Never its seed."""
    night = access.watched_night(limits.guesser_of(request), code)
    if with_seed:
        raise Http404
    return _counted(session_id, contest__night=night)


def club_session(
    request: HttpRequest,
    session_id: UUID,
    *,
    with_seed: bool,
    club_id: UUID | None = None,
    link: str = "",
) -> Recording:
    """A counted turn of a finished contest, for whoever may read its club. Never its seed.

    Its player is shown under the name that the club has for them.
    """
    club = access.club_for(request, club_id, link)
    if with_seed:
        raise Http404
    session, name, *_ = _counted(session_id, contest__night__in_club__club=club)
    member = MemberDirectory(club).get(session.turn.entrant.person.member_id)
    return Recording(session, str(member) if member else name, may_be_played=True)


def clubmates_try(
    request: HttpRequest, club_id: UUID, session_id: UUID, *, with_seed: bool
) -> Recording:
    """A first try at a day's round, between members who both show their solo results."""
    club = access.club_for(request, club_id)
    members = account_links.showing_members(club, MemberDirectory(club))
    tries = GameSession.objects.first_tries().select_related("player")
    session = get_object_or_404(tries, pk=session_id, player__user__in=list(members))
    if with_seed or request.user.pk not in members or not session.player:
        raise Http404
    return others_recording(request, session, members[session.player.user_id or 0].name)


def _counted(session_id: UUID, **filters: object) -> Recording:
    turn = get_object_or_404(Turn, session=session_id, contest__discarded_at=None, **filters)
    scoreboard = Scoreboard.of(turn.contest)
    if not (turn.session and scoreboard.finished and scoreboard.counts(turn)):
        raise Http404
    return Recording(turn.session, turn.entrant.name)
