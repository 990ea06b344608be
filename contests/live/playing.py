"""Which turn a play socket gets, and what playing it changes."""

from uuid import UUID

from django.db import transaction

from contests import access
from contests.live.focus import if_followed
from contests.models import Contest, Turn
from contests.people import controls
from contests.results import pars
from contests.results.scoreboard import Scoreboard
from games.models.sessions import new_seed
from games.sockets.protocol import Close, RefusedError
from games.storage import database


def _open_to(contest_id: UUID, device: str, *, seat: bool) -> tuple[Scoreboard, list[Turn]]:
    """The contest, locked, and those of its turns that are the device's to play at some time."""
    if not (contest := Contest.objects.locked(contest_id)):
        raise RefusedError(Close.NOT_YOURS)
    if not seat:
        if access.Role.HOST not in access.roles_in(contest.night, device=device):
            raise RefusedError(Close.NOT_YOURS)
        _require_open(contest)
        scoreboard = Scoreboard.of(contest)
        return scoreboard, scoreboard.all_turns
    if not (person := access.seated_at(contest.night, device)):
        raise RefusedError(Close.NOT_YOURS)
    _require_open(contest)
    if not (followed := if_followed(contest)):
        raise RefusedError(Close.TURN_CHANGED)
    return followed, [turn for turn in followed.all_turns if turn.entrant.person == person]


def _require_open(contest: Contest) -> None:
    if not contest.is_open:
        raise RefusedError(Close.CONTEST_OVER)
    if contest.awaits_heats:
        raise RefusedError(Close.TURN_CHANGED)


def _not_playable(scoreboard: Scoreboard, *, seat: bool) -> RefusedError:
    """A seat outlasts the contest, so for it there is only a turn that is not playable now."""
    over = scoreboard.finished and not seat
    return RefusedError(Close.CONTEST_OVER if over else Close.TURN_CHANGED)


@transaction.atomic
def due_turn(
    contest_id: UUID, device: str, wanted: str | None = None, *, seat: bool = False
) -> Turn:
    """The device's first playable turn, or the one with the id `wanted`, with a session for it."""
    scoreboard, own = _open_to(contest_id, device, seat=seat)
    offered = (t for t in scoreboard.playable if t in own and wanted in {None, str(t.pk)})
    if not (turn := next(offered, None)):
        raise _not_playable(scoreboard, seat=seat)
    if turn.session is None:
        contest = scoreboard.contest
        # In case the server died between storing the last warm-up and acting on it.
        if not turn.warm_up and pars.follow_warm_ups(scoreboard):
            contest.night.note_edit()
        seed = turn.shared_seed if turn.shares_pieces else new_seed()
        limits = {"time_limit": turn.time_limit, "piece_limit": turn.piece_limit}
        turn.session = database.create(contest.rules, seed, None, **limits)
    turn.device, turn.stood_in = device, not seat and bool(turn.entrant.person.seat)
    turn.save(update_fields=["session", "device", "stood_in"])
    return turn


@transaction.atomic
def leased_turn(contest_id: UUID, device: str, lease: str, *, seat: bool = False) -> Turn:
    """The turn that a page holds, provided that it is still playable or has been played out."""
    scoreboard, own = _open_to(contest_id, device, seat=seat)
    if not (turn := next((t for t in own if t.session and t.session.lease == lease), None)):
        raise RefusedError(Close.TAKEN_OVER)
    if turn not in scoreboard.playable and not (turn.ended and not turn.replaced):
        raise _not_playable(scoreboard, seat=seat)
    if turn.device != device:
        turn.device = device
        turn.save(update_fields=["device"])
    return turn


@transaction.atomic
def keep_open(turn: Turn) -> Contest | None:
    """A device that is still connected undoes a lapse. None if the host has called a halt."""
    contest = Contest.objects.locked(turn.contest_id)
    if contest is None or contest.discarded_at or contest.night.ended_at:
        return None
    # The room follows the contest last touched, and only the host may lead it to another.
    if turn.device == contest.night.host:
        contest.touch()
    else:
        contest.night.touch()
    return contest


@transaction.atomic
def note_play(turn: Turn) -> Contest | None:
    """A turn is starting, going on or over. Gives what `keep_open` does."""
    if contest := keep_open(turn):
        contest.night.played_at = contest.night.touched_at
        contest.night.save(update_fields=["played_at"])
        put_off = contest.turns.filter(pk=turn.pk, put_off=True)
        # This runs behind the play, so the host may have postponed it since it started.
        if put_off.exists() and turn in Scoreboard.of(contest).playable:
            put_off.update(put_off=False)
        # Read afresh, because they may have been merged since the turn began.
        for person in contest.night.people.filter(entrants=turn.entrant_id):
            controls.note_played(person, contest.game)
    return contest
