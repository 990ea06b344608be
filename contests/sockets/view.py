"""What a ranking screen is shown, as read from the database."""

from typing import Any, NamedTuple
from uuid import UUID

from django.utils import translation

from contests import nights
from contests.badges import badge_classes
from contests.honours import honoured
from contests.models import Night, Turn
from contests.scoreboard import Scoreboard
from contests.sockets.turn import turn_fields
from games.live import ownership
from games.live.hub import Hub
from games.models import GameSession
from games.play.damage import DamagedError
from games.play.log import EventLog
from games.play.runner import may_be_shown
from games.play.states import State, full_state
from games.storage import database


class ScreenView(NamedTuple):
    contest_id: UUID
    standings: dict[str, Any]
    begun_turn: Turn | None


def load(code: str, language: str = "en") -> ScreenView | None:
    night = Night.objects.open().filter(code=code).first()
    scoreboard = nights.in_focus(night) if night else None
    if scoreboard is None:
        return None
    contest = scoreboard.contest
    with translation.override(language):
        standings = {"type": "standings", **scoreboard.summary(), "detail": _detail(scoreboard)}
    if not (scoreboard.due and scoreboard.due.begun):
        return ScreenView(contest.pk, standings, None)
    # The scoreboard leaves out the saved state, which `saved_frame` needs.
    whole = Turn.objects.select_related("entrant", "session").filter(pk=scoreboard.due.pk)
    return ScreenView(contest.pk, standings, whole.first())


def last_table(code: str) -> list[dict[str, Any]]:
    """For the screens that are watching as the host ends the night."""
    night = Night.objects.filter(code=code).first()
    return _table(nights.as_it_ended(night)) if night else []


async def saved_frame(hub: Hub, turn: Turn, session: GameSession) -> State | None:
    """For a turn whose tablet is not there to send frames. None if its record is damaged."""
    try:
        live = await ownership.newest_copy(hub, session, session.saved(), EventLog())
    except DamagedError:
        return None
    if not may_be_shown(live, result_stored=session.ended_at is not None):
        live = database.as_saved(session)
    return full_state(session.pk, live, 0) | turn_fields(turn)


def _table(tonight: list[Scoreboard]) -> list[dict[str, Any]]:
    return [row.published | {"badge": badge_classes(row.badge)} for row in nights.table(tonight)]


def _detail(scoreboard: Scoreboard) -> dict[str, Any]:
    contest, due = scoreboard.contest, scoreboard.due
    # It reads every turn of the night, so not while anyone is playing.
    tonight = nights.scoreboards(contest) if scoreboard.finished else []
    return {
        "contest": contest.created_at.isoformat(),
        "game": contest.game,
        "title": contest.title,
        "stage": due and due.stage_label,
        "left_out": scoreboard.left_out,
        "turn": due and due.pk,
        "play_off": bool(due and due.play_off),
        "head_start": due and due.head_start,
        "banked": due and scoreboard.banked(due),
        "follows": scoreboard.follows and scoreboard.follows.entrant.name,
        "rows": [
            {
                "badge": badge_classes(row.entrant.badge),
                "withdrawn": row.entrant.withdrawn,
                "played": row.played,
                "head_starts": row.head_starts,
                "play_offs": [t.score for t in row.play_offs if t and scoreboard.counts(t)],
                "against": scoreboard.totals_against(due).get(row.entrant) if due else None,
                "honour": row.honour and row.honour._asdict(),
            }
            for row in honoured(scoreboard).standings
        ],
        "table": _table(tonight) if len(tonight) > 1 else [],
    }
