"""Sessions in the database, which is the truth about who owns one and how it ended."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.utils import timezone

from engine import Game, Rules
from engine.replay import version_for
from games.models import Concern, Flag, GameSession, LogSegment, PersonalBest, Player, TimelineEntry
from games.models.rules import rule_fields
from games.models.sessions import Mode, ended_by_damage, turns_changing
from games.play import stalls
from games.play.damage import DamagedError
from games.play.log import EventLog
from games.play.phases import STALLED, Phase, Reason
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

    @property
    def key(self) -> tuple[UUID, int]:
        return self.session.pk, self.state.epoch

    @property
    def is_last(self) -> bool:
        return self.state.phase is Phase.OVER

    @property
    def changes_a_turn(self) -> bool:
        """True if this save changes a contest turn's phase or connection, and not just its play."""
        return self.session.mode == Mode.CONTEST and (
            bool(self.timeline) or self.is_last or not self.held
        )

    @property
    def finishing_player(self) -> int:
        """The id of the player whose best this may change, or 0."""
        return (self.session.player_id or 0) if self.is_last else 0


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
    """Creates a session that has not begun. Without a player, it is a contest's turn."""
    game = Game(rules, seed)
    state = SavedSession.of(LiveSession(game, EventLog(), Phase.READY), epoch=1)
    fields.setdefault("mode", Mode.SOLO if player else Mode.CONTEST)
    return GameSession.objects.create(
        player=player,
        seed=seed,
        challenge=rules.challenge,
        replay_version=version_for(rules),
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
    session_id: UUID,
    lease: str | None,
    *,
    reconnect: bool,
    oust: int | None,
    server: str,
    check_wanted: Callable[[], None] = lambda: None,
) -> Claim | None:
    """Become the owner, unless the session is gone or damaged, or a reconnect's lease has lapsed.

    Only the owner of epoch `oust` may be displaced. An ended session needs no owner.
    `check_wanted` is called once any wait for a lock is over, and may raise.
    """
    session = GameSession.objects.select_for_update().filter(pk=session_id).first()
    check_wanted()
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
    session.held, session.server = True, server
    session.lease = lease or session.lease
    session.save(update_fields=["epoch", "held", "server", "lease"])
    return Claim(session, state, log, session.timeline.count())


def _put_out_of_play(session: GameSession, cause: DamagedError) -> None:
    """Flags a damaged session, and ends and voids it if it is unfinished.

    Its state and log stay as they are, for staff. Restoring it makes its last score count.
    """
    row, now = GameSession.objects.filter(pk=session.pk), timezone.now()
    if row.played().exists():
        Flag.objects.raise_damage(session, cause)
    ending = {"phase": Phase.OVER, "reason": Reason.DAMAGED, "ended_at": now, "voided_at": now}
    if row.unfinished().update(**ending, held=False, epoch=session.epoch + 1):
        ended_by_damage.send(GameSession, session=session)


@transaction.atomic
def write(saves: Sequence[Save]) -> list[bool]:
    """Store the saves. Each result is False if its session has a newer owner. Safe to repeat."""
    # Players, nights and then sessions: the order in which every other writer locks them.
    for player_id in sorted({save.finishing_player for save in saves} - {0}):
        Player.objects.lock(player_id)
    if turns := {save.session.pk: save.is_last for save in saves if save.changes_a_turn}:
        turns_changing.send(GameSession, sessions=[*turns], ended=[*filter(turns.get, turns)])
    rows = GameSession.objects.filter(pk__in=[save.session.pk for save in saves]).order_by("pk")
    locked = rows.select_for_update().values_list("pk", "epoch", "ended_at")
    ended = {(pk, epoch): ended_at for pk, epoch, ended_at in locked}
    ours = [save.key in ended for save in saves]
    due = [save for save in compress(saves, ours) if not ended[save.key]]

    _update_rows(due)
    if over := [save for save in due if save.is_last]:
        LogSegment.objects.filter(session__in=[save.session for save in over]).delete()
    LogSegment.objects.bulk_create(
        [segment for save in due for segment in _segments(save)],
        update_conflicts=True,
        unique_fields=["session", "first_index"],
        update_fields=["events"],
    )
    timeline = [entry for save in due for entry in save.timeline]
    TimelineEntry.objects.bulk_create(timeline, ignore_conflicts=True)
    if over:
        _flag_slowed(over)
    for save in due:
        if save.finishing_player:
            PersonalBest.objects.recompute(save.finishing_player, save.session.rules)
    return ours


def servers_holding_turns() -> set[str]:
    held = GameSession.objects.filter(mode=Mode.CONTEST, held=True)
    return set(held.values_list("server", flat=True))


@transaction.atomic
def free_turns_of(servers: Collection[str]) -> None:
    """Marks the turns that dead servers were holding as having no device."""
    held = GameSession.objects.filter(mode=Mode.CONTEST, held=True, server__in=servers)
    turns_changing.send(GameSession, sessions=[*held.values_list("pk", flat=True)], ended=[])
    held.update(held=False)


def _flag_slowed(ended: list[Save]) -> None:
    entries = TimelineEntry.objects.filter(session__in=[s.session for s in ended], kind=STALLED)
    details = defaultdict(list)
    for session_id, detail in entries.values_list("session", "detail"):
        details[session_id].append(detail)
    for save in ended:
        if finding := stalls.finding(details[save.session.pk], save.state.game["time"]):
            Flag.objects.raise_once(save.session, Concern.SLOWED, finding)


def _update_rows(saves: list[Save]) -> None:
    """Updates the sessions' rows in plain SQL. The ORM would cost many times the query itself."""
    rows = []
    for save in saves:
        row = _columns(save.state, save.level)
        ended_at = row["saved_at"] if save.is_last else None
        held = save.held and not save.is_last
        rows.append(row | {"held": held, "ended_at": ended_at, "id": save.session.pk})
    if not rows:
        return
    database, meta = connections[DEFAULT_DB_ALIAS], GameSession._meta
    fields: list[Any] = [meta.get_field(name) for name in rows[0]]
    *changes, which = (f"{database.ops.quote_name(field.column)} = %s" for field in fields)
    with database.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {meta.db_table} SET {', '.join(changes)} WHERE {which}",  # noqa: S608
            [[f.get_db_prep_save(row[f.name], database) for f in fields] for row in rows],
        )


def _segments(save: Save) -> Iterator[LogSegment]:
    count = save.state.event_count
    for start in range(0 if save.is_last else save.events_stored, count, SEGMENT_EVENTS):
        events = save.log.events(start, min(start + SEGMENT_EVENTS, count))
        yield LogSegment(session_id=save.session.pk, first_index=start, events=events)
