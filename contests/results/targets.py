"""What a turn is played against."""

from contests.models import Entrant, Turn
from contests.results.scoreboard import Scoreboard


def banked(scoreboard: Scoreboard, turn: Turn) -> int:
    """What its player's total would be if the turn scored nothing."""
    others = [t for t in scoreboard.counted_turns(turn.entrant) if t != turn and not turn.play_off]
    return turn.head_start + sum((other.score or 0) + other.head_start for other in others)


def totals_around(scoreboard: Scoreboard, turn: Turn) -> dict[Entrant, int]:
    """What everyone has, in the contest or the play-off to which the turn belongs."""
    totals = {row.entrant: row.score for row in scoreboard.standings}
    scores = scoreboard.scores_in(turn.round) if turn.play_off else totals
    return {who: score for who, score in scores.items() if score is not None}


def totals_against(scoreboard: Scoreboard, turn: Turn) -> dict[Entrant, int]:
    totals = totals_around(scoreboard, turn)
    return {who: score for who, score in totals.items() if who != turn.entrant}


def to_beat(scoreboard: Scoreboard, turn: Turn) -> int | None:
    """What must be played in the turn to lead. Negative if its player leads already."""
    others = totals_against(scoreboard, turn).values()
    return max(others) - banked(scoreboard, turn) if others else None
