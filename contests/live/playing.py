"""Which turn a play socket gets, and what playing it changes."""

from uuid import UUID

from django.db import transaction
from django.http import Http404

from contests import access
from contests.models import Contest, Turn
from contests.people import controls
from contests.results.scoreboard import Scoreboard
from games.models.sessions import new_seed
from games.sockets.protocol import Close, RefusedError
from games.storage import database


def _playable(contest_id: UUID, device: str) -> Scoreboard:
    try:
        contest = access.locked_for_host(contest_id, device)
    except Http404:
        raise RefusedError(Close.NOT_YOURS) from None
    if not contest.is_open:
        raise RefusedError(Close.CONTEST_OVER)
    if contest.awaits_heats:
        raise RefusedError(Close.TURN_CHANGED)
    return Scoreboard.of(contest)


def _require_due(scoreboard: Scoreboard, turn: Turn) -> Turn:
    if turn != scoreboard.due and not (turn.ended and not turn.replaced):
        raise RefusedError(Close.CONTEST_OVER if scoreboard.finished else Close.TURN_CHANGED)
    return turn


@transaction.atomic
def due_turn(contest_id: UUID, device: str) -> Turn:
    """The turn now due, with a session to play it in."""
    scoreboard = _playable(contest_id, device)
    contest, turn = scoreboard.contest, scoreboard.due
    if turn is None:
        raise RefusedError(Close.CONTEST_OVER)
    if turn.session is None:
        seed = contest.round_seeds[turn.round - 1] if turn.shares_pieces else new_seed()
        limits = {"time_limit": turn.time_limit, "piece_limit": turn.piece_limit}
        turn.session = database.create(contest.rules, seed, None, **limits)
        turn.save(update_fields=["session"])
    return turn


@transaction.atomic
def leased_turn(contest_id: UUID, device: str, lease: str) -> Turn:
    """The turn that a page holds, provided that it is still due or has been played out."""
    scoreboard = _playable(contest_id, device)
    for turn in scoreboard.all_turns:
        if turn.session and turn.session.lease == lease:
            return _require_due(scoreboard, turn)
    raise RefusedError(Close.TAKEN_OVER)


@transaction.atomic
def keep_open(contest_id: UUID) -> Contest | None:
    """A tablet that is still connected undoes a lapse. None if the host has called a halt."""
    contest = Contest.objects.locked(contest_id)
    if contest is None or contest.discarded_at or contest.night.ended_at:
        return None
    contest.touch()
    return contest


@transaction.atomic
def note_play(turn: Turn) -> Contest | None:
    """A turn is starting, going on or over. Gives what `keep_open` does."""
    if contest := keep_open(turn.contest_id):
        contest.night.played_at = contest.touched_at
        contest.night.save(update_fields=["played_at"])
        contest.turns.filter(pk=turn.pk).update(put_off=False)
        # Read afresh, because they may have been merged since the turn began.
        for person in contest.night.people.filter(entrants=turn.entrant_id):
            controls.note_played(person, contest.game)
    return contest
