"""Which turn a play socket gets, and what playing it changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.http import Http404

from contests import access
from contests.models import Contest, Night, Turn
from contests.nights.changing import changing
from contests.people import controls
from contests.results.scoreboard import Scoreboard
from contests.results.status import ContestStatus
from games.models.rules import new_seed
from games.sockets.protocol import Close, RefusedError
from games.storage import database


def contest_to_play(code: str, device: str) -> UUID:
    """The contest in which a seat's socket looks for its turn."""
    night = access.night_with_code(code)
    if not (night and access.seated_at(night, device)):
        raise RefusedError(Close.NOT_YOURS)
    if night.has_ended:
        raise RefusedError(Close.CONTEST_OVER)
    if not night.focus_id:
        raise RefusedError(Close.TURN_CHANGED)
    return night.focus_id


def due_turn(
    contest_id: UUID, device: str, wanted: str | None = None, *, seat: bool = False
) -> Turn:
    """The device's first playable turn, or the one with the id `wanted`, with a session for it."""
    with _changing(contest_id) as scoreboard:
        own = _turns_of(scoreboard, device, seat=seat)
        offered = (t for t in scoreboard.playable if t in own and wanted in {None, str(t.pk)})
        if not (turn := next(offered, None)):
            raise _not_playable(scoreboard, seat=seat)
        if turn.session is None:
            terms = turn.terms
            limits = {"time_limit": terms.time_limit, "piece_limit": terms.piece_limit}
            turn.session = database.create(turn.rules, terms.seed or new_seed(), None, **limits)
        turn.device, turn.stood_in = device, not seat and bool(turn.phone)
        turn.save(update_fields=["session", "device", "stood_in"])
    return turn


def leased_turn(contest_id: UUID, device: str, lease: str, *, seat: bool = False) -> Turn:
    """The turn that a page holds, provided that it is still playable or has been played out."""
    with _changing(contest_id) as scoreboard:
        turn = _leased(scoreboard, device, lease, seat=seat)
        turn.device = device
        turn.save(update_fields=["device"])
    return turn


@transaction.atomic
def held_turn(contest_id: UUID, device: str, lease: str, *, seat: bool = False) -> Turn:
    """Finds a page's turn as `leased_turn` does, but changes nothing.

    It locks the night, to wait for any host's action that is under way.
    """
    for night in Night.objects.filter(contests=contest_id).lock_all():
        return _leased(Scoreboard.of(night.contests.get(pk=contest_id)), device, lease, seat=seat)
    raise RefusedError(Close.NOT_YOURS)


def _leased(scoreboard: Scoreboard, device: str, lease: str, *, seat: bool) -> Turn:
    own = _turns_of(scoreboard, device, seat=seat)
    if not (turn := next((t for t in own if t.session and t.session.lease == lease), None)):
        raise RefusedError(Close.TAKEN_OVER)
    if turn not in scoreboard.playable and not (turn.ended and not turn.replaced):
        raise _not_playable(scoreboard, seat=seat)
    return turn


def note_ready(turn: Turn, epoch: int) -> bool:
    """Records that its player is ready. False if the turn has no joint start to wait for."""
    with _changing(turn.contest_id) as scoreboard:
        if waits := turn in scoreboard.schedule.gathering:
            Turn.objects.filter(pk=turn.pk).update(ready_epoch=epoch)
    return waits


def note_play(turn: Turn) -> None:
    """Records that a turn is starting or going on. Raises RefusedError if its night has ended."""
    with _changing(turn.contest_id) as scoreboard:
        contest, night = scoreboard.contest, scoreboard.contest.night
        _require_open(scoreboard)
        night.note_play()
        # Only the host may lead the room to another contest.
        if turn.device == night.host:
            night.focus = contest
        # This runs in the background, so the host may have postponed the turn since it started.
        if turn in scoreboard.playable:
            Turn.objects.filter(pk=turn.pk).update(put_off=False)
        # Read afresh, because they may have been merged since the turn began.
        for person in night.people.filter(entrants=turn.entrant_id):
            controls.note_played(person, contest.game)


@contextmanager
def _changing(contest_id: UUID) -> Iterator[Scoreboard]:
    found = Contest.objects.filter(pk=contest_id).values_list("night", flat=True).first()
    try:
        with changing(found or 0, affects_results=False) as night:
            yield Scoreboard.of(night.contests.get(pk=contest_id))
    except Http404:
        raise RefusedError(Close.NOT_YOURS) from None


def _turns_of(scoreboard: Scoreboard, device: str, *, seat: bool) -> list[Turn]:
    """The turns that the device may play, now or later. Raises RefusedError if it may not play."""
    night = scoreboard.contest.night
    is_host = access.Role.HOST in access.roles_in(night, device=device)
    if not (access.seated_at(night, device) if seat else is_host):
        raise RefusedError(Close.NOT_YOURS)
    _require_open(scoreboard)
    is_elsewhere = seat and night.focus_id != scoreboard.contest.pk
    if is_elsewhere or scoreboard.status is ContestStatus.AWAITS_HEATS:
        raise RefusedError(Close.TURN_CHANGED)
    return [turn for turn in scoreboard.all_turns if not seat or turn.phone == device]


def _require_open(scoreboard: Scoreboard) -> None:
    if scoreboard.status is ContestStatus.DISCARDED or scoreboard.contest.night.has_ended:
        raise RefusedError(Close.CONTEST_OVER)


def _not_playable(scoreboard: Scoreboard, *, seat: bool) -> RefusedError:
    """The refusal for a turn that cannot be played now.

    A seat outlasts the contest, so it is never told that the contest is over.
    """
    return RefusedError(Close.TURN_CHANGED if seat or scoreboard.due else Close.CONTEST_OVER)
