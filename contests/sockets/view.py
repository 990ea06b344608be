"""What a ranking screen is shown, as read from the database."""

from typing import Any, NamedTuple
from uuid import UUID

from contests.models import Contest
from contests.scoreboard import Scoreboard
from contests.sockets.turn import turn_fields
from games.live import database
from games.sockets.states import full_state


class ScreenView(NamedTuple):
    contest_id: UUID
    standings: dict[str, Any]
    # For a turn that is begun, but whose tablet is not there to send frames.
    saved_frame: dict[str, Any] | None
    tablet_connected: bool


def load(code: str) -> ScreenView | None:
    board = _in_focus(code)
    if board is None:
        return None
    contest = board.contest
    standings = {"type": "standings", **board.summary(), "detail": _detail(board)}
    session = board.due and board.due.session
    if not (board.due and session and board.due.begun):
        return ScreenView(contest.pk, standings, None, tablet_connected=False)
    frame = full_state(session, database.as_saved(session), 0)
    return ScreenView(contest.pk, standings, frame | turn_fields(board.due), session.held)


def _in_focus(code: str) -> Scoreboard | None:
    """The sitting's newest contest, unless the host has gone back to play on in an older one."""
    sitting = list(Contest.objects.open().filter(code=code))
    for board in map(Scoreboard, sitting):
        if not board.finished or all(c.created_at <= board.contest.created_at for c in sitting):
            return board
    return None


def _detail(board: Scoreboard) -> dict[str, Any]:
    contest, due = board.contest, board.due
    return {
        "game": contest.game,
        "title": contest.rules_label,
        "round": due and due.round,
        "rounds": contest.rounds,
        "turn": due and due.pk,
        "follows": board.follows and board.follows.entrant.name,
        "rival": board.rival and board.rival.entrant.name,
        "to_beat": board.to_beat,
        "withdrawn": [entrant.name for entrant in board.entrants if entrant.withdrawn],
        "podium": [
            {"rank": place.rank, "score": place.score, "names": place.names}
            for place in board.podium
        ],
    }
