"""Sessions in the database, which is the truth about who owns one and how it ended."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from engine import Game, Rules
from games.models import Flag, GameSession, LogSegment, PersonalBest, Player, TimelineEntry
from games.models.rules import rule_fields
from games.models.sessions import Mode, ended_by_damage
from games.play.damage import DamagedError
from games.play.log import EventLog
from games.play.phases import Phase, Reason
from games.play.saved import SavedSession
from games.play.session import LiveSession

# Encoding or decoding JSON holds up every thread, so even a very long log is kept in short runs.
SEGMENT_EVENTS = 2000


class StillHeldError(Exception):
    def __init__(self, epoch: int) -> None:
        self.epoch = epoch


@dataclass(frozen=True, slots=True)
class Claim:
    """A session's row and records, as its new owner found them."""

    session: GameSession
    state: SavedSession
    log: EventLog
    timeline_length: int


@dataclass(frozen=True, slots=True)
class Save:
    """One write: the whole state, and only what the database lacks of the two records."""

    session: GameSession
    state: SavedSession
    level: int
    log: EventLog
    events_stored: int
    timeline: list[TimelineEntry]
    held: bool


def _columns(state: SavedSession, level: int) -> dict[str, Any]:
    return {
        "phase": state.phase,
        "reason": state.reason or "",
        "score": state.game["score"],
        "lines": state.game["lines"],
        "level": level,
        "placed": state.game["placed"],
        "duration": state.game["time"],
        "event_count": state.event_count,
        "state": state.to_dict(),
        "saved_at": timezone.now(),
    }


def create(rules: Rules, seed: str, player: Player | None, **fields: Any) -> GameSession:
    """A session that has not begun. Without a player, it is a contest's turn."""
    game = Game(rules, seed)
    state = SavedSession.of(LiveSession(game, EventLog(), Phase.READY), epoch=1)
    return GameSession.objects.create(
        mode=Mode.SOLO if player else Mode.CONTEST,
        player=player,
        seed=seed,
        **rule_fields(rules),
        **_columns(state, game.level),
        **fields,
    )


def revive(session: GameSession, state: SavedSession, log: EventLog) -> LiveSession:
    return LiveSession(
        Game.restore(state.game),
        log,
        state.phase,
        state.reason,
        limits=session.limits,
        in_contest=session.mode == Mode.CONTEST,
    )


def as_saved(session: GameSession) -> LiveSession:
    """The session as its row has it, without its log. Raises DamagedError."""
    return revive(session, session.saved(), EventLog())


@transaction.atomic
def claim(
    session_id: UUID, lease: str | None, *, reconnect: bool, oust: int | None
) -> Claim | None:
    """Become the owner, unless the session is gone or damaged, or a reconnect's lease has lapsed.

    Only the owner of epoch `oust` may be displaced. An ended session needs no owner.
    """
    session = GameSession.objects.select_for_update().filter(pk=session_id).first()
    if session is None or (reconnect and session.lease != lease):
        return None
    if session.held and session.epoch != oust and not session.ended_at:
        raise StillHeldError(session.epoch)
    try:
        state = session.saved()
        if session.ended_at:
            return Claim(session, state, EventLog(), 0)
        log = EventLog(session.replay().events)
    except DamagedError as error:
        _put_out_of_play(session, error)
        return None
    session.epoch += 1
    session.held = True
    session.lease = lease or session.lease
    session.save(update_fields=["epoch", "held", "lease"])
    return Claim(session, state, log, session.timeline.count())


def _put_out_of_play(session: GameSession, cause: DamagedError) -> None:
    """Its state and log stay as they are, for staff. Restoring it makes its last score count."""
    row, now = GameSession.objects.filter(pk=session.pk), timezone.now()
    if row.played().exists():
        Flag.objects.raise_damage(session, cause)
    ending = {"phase": Phase.OVER, "reason": Reason.DAMAGED, "ended_at": now, "voided_at": now}
    if row.unfinished().update(**ending, held=False, epoch=session.epoch + 1):
        ended_by_damage.send(GameSession, session=session)


@transaction.atomic
def write(save: Save) -> bool:
    """Store a session. False means that it has a newer owner. Repeating a write is harmless."""
    session, state = save.session, save.state
    over = state.phase is Phase.OVER
    if over and session.player_id:
        # Player first, then session: the order in which every other writer locks them.
        Player.objects.lock(session.player_id)

    ours = GameSession.objects.filter(pk=session.pk, epoch=state.epoch)
    columns = _columns(state, save.level)
    columns |= {"held": save.held and not over, "ended_at": columns["saved_at"] if over else None}
    if not ours.unfinished().update(**columns):
        return ours.exists()

    first = 0 if over else save.events_stored
    if over:
        LogSegment.objects.filter(session=session).delete()
    for start in range(first, state.event_count, SEGMENT_EVENTS):
        events = save.log.events(start, min(start + SEGMENT_EVENTS, state.event_count))
        LogSegment.objects.bulk_create(
            [LogSegment(session=session, first_index=start, events=events)],
            update_conflicts=True,
            unique_fields=["session", "first_index"],
            update_fields=["events"],
        )
    TimelineEntry.objects.bulk_create(save.timeline, ignore_conflicts=True)
    if over and session.player_id:
        PersonalBest.objects.recompute(session.player_id, session.rules)
    return True
