"""A party's arithmetic: its challenges, its boosts and the points for each round.

A round's figures have None for someone who missed it or was voided in it.
"""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from hashlib import sha256
from statistics import fmean, median_low
from typing import NamedTuple, TypeVar

from contests.bounds import SECONDS_TO_HAND_OVER
from contests.rules.ranking import places
from engine.challenges import CHALLENGES, LONGEST_MS

_Player = TypeVar("_Player")

FIRST, LAST = "together", "race"
# The factor by which each round's points are multiplied.
MULTIPLES = (0, 1, 1, 1, 2)
ROUNDS = len(MULTIPLES)
NO_BOOST = Decimal("1.00")

SHORTEST_SECONDS, USUAL_MINUTES = 30, 25
# What a newcomer is expected to clear in Together. `python -m benchmarks party` judges it.
ROWS_A_MINUTE = 8
# The target is a little under last time's rows, so that the room can reach it, but only just.
_SHARE_OF_LAST_TIME = 0.9


class Placed(NamedTuple):
    place: int
    points: int


def deal(seed: str, earlier: Sequence[str] = ()) -> list[str]:
    """The challenges in their order. Those that have been played least tonight are dealt first."""

    def order(key: str) -> tuple[int, bytes]:
        return earlier.count(key), sha256(f"{seed}:{key}".encode()).digest()

    dealt = sorted(CHALLENGES.keys() - {FIRST, LAST}, key=order)
    return [FIRST, *dealt[: ROUNDS - 2], LAST]


def round_seconds(turns_in_a_row: int) -> int:
    """A round's length: a minute, or less if so many take turns that it would pass 25 minutes."""
    each = USUAL_MINUTES * 60 // (ROUNDS * turns_in_a_row) - SECONDS_TO_HAND_OVER
    return max(SHORTEST_SECONDS, min(LONGEST_MS // 1000, each // 5 * 5))


def rows_a_head(seconds: int, paces: Sequence[float | None]) -> float:
    """Each player's share of Together's target, from the rows a minute of any earlier one."""
    expected = [ROWS_A_MINUTE if pace is None else pace * _SHARE_OF_LAST_TIME for pace in paces]
    return fmean(expected) * seconds / 60


def boosts(
    players: Iterable[_Player],
    earlier: Iterable[Mapping[_Player, int | None]],
    fixed: Mapping[_Player, Decimal] | None = None,
) -> dict[_Player, Decimal]:
    """Each player's boost: the greatest strength divided by their own, to two decimal places.

    A strength is a player's best ratio so far of their figure to its round's mean. Someone who has
    none, or has only given up before a piece landed, gets the lower median of the boosts. `fixed`
    boosts stay as they are.
    """
    strengths = dict.fromkeys(players, Fraction())
    for figures in earlier:
        played = {who: figure for who, figure in figures.items() if figure is not None}
        for who, figure in played.items():
            if figure and who in strengths:
                showing = Fraction(figure * len(played), sum(played.values()))
                strengths[who] = max(strengths[who], showing)
    greatest = max(strengths.values(), default=Fraction())
    known = {
        who: Decimal(round(100 * greatest / own)).scaleb(-2)
        for who, own in strengths.items()
        if own
    } | dict(fixed or {})
    usual = median_low(known.values() or [NO_BOOST])
    return {who: known.get(who, usual) for who in strengths}


def pay(
    figures: Mapping[_Player, int | None], boost_of: Mapping[_Player, Decimal], multiple: int
) -> dict[_Player, Placed]:
    """Each player's place and points in a round, best first, without those who missed it.

    A player gets one point and one more for everyone below them, times `multiple`.
    """
    boosted = {
        who: -figure * boost_of[who] for who, figure in figures.items() if figure is not None
    }
    placed = places(boosted)
    return {
        who: Placed(place, multiple * (1 + len(figures) - sum(p <= place for p in placed.values())))
        for who, place in placed.items()
    }
