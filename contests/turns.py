"""Which turn a play socket gets, and what playing it changes."""

from uuid import UUID

from django.db import transaction

from contests import regulars
from contests.models import Contest, Turn
from contests.scoreboard import Scoreboard
from games.models.sessions import new_seed
from games.sockets.protocol import Close, RefusedError
from games.storage import database


def _hosted(contest_id: UUID, device: str) -> Scoreboard:
    contest = Contest.objects.locked(contest_id)
    if contest is None or contest.night.host != device:
        raise RefusedError(Close.NOT_YOURS)
    if not contest.is_open:
        raise RefusedError(Close.CONTEST_OVER)
    return Scoreboard(contest)


def _require_due(scoreboard: Scoreboard, turn: Turn) -> Turn:
    if turn != scoreboard.due and not (turn.ended and not turn.replaced):
        raise RefusedError(Close.CONTEST_OVER if scoreboard.finished else Close.TURN_CHANGED)
    return turn


@transaction.atomic
def due_turn(contest_id: UUID, device: str) -> Turn:
    """The turn now due, with a session to play it in."""
    scoreboard = _hosted(contest_id, device)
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
    scoreboard = _hosted(contest_id, device)
    for turn in scoreboard.all_turns:
        if turn.session and turn.session.lease == lease:
            return _require_due(scoreboard, turn)
    raise RefusedError(Close.TAKEN_OVER)


@transaction.atomic
def note_play(turn: Turn) -> bool:
    """A turn is starting, going on or over. False if its contest has been closed."""
    contest = turn.contest
    still_open = contest.touch()
    Turn.objects.filter(pk=turn.pk).update(put_off=False)
    regulars.note_played(contest.night.host, turn.entrant.name, contest.game)
    return still_open
