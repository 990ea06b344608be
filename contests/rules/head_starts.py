"""Head starts that even a contest out. A player's par is the mean of their earlier scores."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from statistics import median_low
from typing import TypeVar

_Player = TypeVar("_Player")

STEP = 10


def head_starts(
    earlier_scores: Mapping[_Player, Sequence[int]], given: Mapping[_Player, int] | None = None
) -> dict[_Player, int]:
    """The head start that brings each player's par up to the best par.

    A player without a par gets the lower median of the others' head starts. Whoever has been
    `given` one already keeps it.
    """
    given = given or {}
    pars = {
        player: Fraction(sum(scores), len(scores))
        for player, scores in earlier_scores.items()
        if scores
    }
    best = max(pars.values(), default=Fraction())
    by_par = {
        player: given.get(player, (best - par) // STEP * STEP) for player, par in pars.items()
    }
    usual = median_low(by_par.values() or [0])
    return {player: by_par.get(player, given.get(player, usual)) for player in earlier_scores}
