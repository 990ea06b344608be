"""The totals that a turn in play has to beat."""

from contests.models import Entrant, Turn
from contests.models.contests import RoundPurpose
from contests.results.scoreboard import Scoreboard

_RANKED_ALONE = {RoundPurpose.TIE_BREAK, RoundPurpose.PLACE, RoundPurpose.BOOST}


def banked(scoreboard: Scoreboard, turn: Turn) -> int:
    """What its player's total would be if the turn scored nothing."""
    if turn.terms.purpose in _RANKED_ALONE:
        return 0
    others = [other for other in scoreboard.counted_turns(turn.entrant) if other != turn]
    return turn.head_start + sum((other.score or 0) + other.head_start for other in others)


def totals_around(scoreboard: Scoreboard, turn: Turn) -> dict[Entrant, int]:
    """What everyone has in the contest, or in the turn's round if that is ranked by itself."""
    if turn.terms.purpose in _RANKED_ALONE:
        alike = (other for other in scoreboard.turns if other.round == turn.round)
        return {t.entrant: t.boosted(t.score) for t in alike if t.score is not None}
    return {row.entrant: row.score for row in scoreboard.standings if row.score is not None}


def totals_against(scoreboard: Scoreboard, turn: Turn) -> dict[Entrant, int]:
    totals = totals_around(scoreboard, turn)
    return {who: score for who, score in totals.items() if who != turn.entrant}


def to_beat(scoreboard: Scoreboard, turn: Turn) -> int | None:
    """The score that the turn must beat to lead. Negative if its player leads already."""
    others = totals_against(scoreboard, turn).values()
    return max(others) - banked(scoreboard, turn) if others else None
