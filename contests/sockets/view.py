"""What a ranking screen is shown, as read from the database."""

from typing import Any, NamedTuple
from uuid import UUID

from contests import nights
from contests.models import Night, Turn
from contests.scoreboard import Scoreboard
from contests.sockets.turn import turn_fields
from games.live import ownership
from games.live.hub import Hub
from games.models import GameSession
from games.play.log import EventLog
from games.play.runner import may_be_shown
from games.play.states import full_state
from games.storage import database


class ScreenView(NamedTuple):
    contest_id: UUID
    standings: dict[str, Any]
    begun_turn: Turn | None


def load(code: str) -> ScreenView | None:
    night = Night.objects.open().filter(code=code).first()
    scoreboard = nights.in_focus(night) if night else None
    if scoreboard is None:
        return None
    contest = scoreboard.contest
    standings = {"type": "standings", **scoreboard.summary(), "detail": _detail(scoreboard)}
    if not (scoreboard.due and scoreboard.due.begun):
        return ScreenView(contest.pk, standings, None)
    # The scoreboard leaves out the saved state, which `saved_frame` needs.
    whole = Turn.objects.select_related("entrant", "session").filter(pk=scoreboard.due.pk)
    return ScreenView(contest.pk, standings, whole.first())


async def saved_frame(hub: Hub, turn: Turn, session: GameSession) -> dict[str, Any]:
    """For a turn whose tablet is not there to send frames."""
    live = await ownership.newest_copy(hub, session, EventLog())
    if not may_be_shown(live, result_stored=session.ended_at is not None):
        live = database.as_saved(session)
    return full_state(session.pk, live, 0) | turn_fields(turn)


def _detail(scoreboard: Scoreboard) -> dict[str, Any]:
    contest, due = scoreboard.contest, scoreboard.due
    return {
        "game": contest.game,
        "title": contest.rules_label,
        "round": due and due.round,
        "rounds": contest.rounds,
        "turn": due and due.pk,
        "follows": scoreboard.follows and scoreboard.follows.entrant.name,
        "rival": scoreboard.rival and scoreboard.rival.entrant.name,
        "to_beat": scoreboard.to_beat,
        "withdrawn": [entrant.name for entrant in scoreboard.entrants if entrant.withdrawn],
        "podium": [
            {"rank": place.rank, "score": place.score, "names": place.names}
            for place in scoreboard.podium
        ],
    }
