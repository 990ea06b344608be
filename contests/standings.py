"""Turn order, ranking, head starts, heats and a night's points, as pure functions."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from math import ceil
from typing import TypeVar

from contests.bounds import MOST_PLAYERS

_Player = TypeVar("_Player")

HEAD_START_STEP = 10
FINALISTS_FROM_A_HEAT = 2


def running_order(players: Sequence[_Player], round_number: int) -> list[_Player]:
    """The list, rotated by one place for each round after the first."""
    first = (round_number - 1) % len(players)
    return [*players[first:], *players[:first]]


def ranking(
    totals: Mapping[_Player, int | None], play_offs: Iterable[Mapping[_Player, int | None]] = ()
) -> list[tuple[int | None, _Player]]:
    """Best first. Equal totals share a rank and keep their order; no total means no rank.

    A play-off orders a tie only if all who are tied were in it.
    """
    ties = _ties([player for player, total in totals.items() if total is not None], totals)
    for scores in play_offs:
        ties = [
            part
            for tie in ties
            for part in (_ties(tie, scores) if scores.keys() >= set(tie) else [tie])
        ]
    ranked: list[tuple[int | None, _Player]] = []
    for tie in ties:
        rank = len(ranked) + 1
        ranked += [(rank, player) for player in tie]
    return ranked + [(None, player) for player, total in totals.items() if total is None]


def _ties(players: list[_Player], scores: Mapping[_Player, int | None]) -> list[list[_Player]]:
    def shortfall(player: _Player) -> int:
        score = scores[player]
        return 1 if score is None else -score

    return [list(tie) for _, tie in groupby(sorted(players, key=shortfall), shortfall)]


def head_starts(earlier_scores: Mapping[_Player, Sequence[int]]) -> dict[_Player, int]:
    """What brings each player's mean up to the best one. Without a mean, nothing."""
    pars = {
        player: Fraction(sum(scores), len(scores))
        for player, scores in earlier_scores.items()
        if scores
    }
    best = max(pars.values(), default=Fraction())
    return {
        player: (best - pars.get(player, best)) // HEAD_START_STEP * HEAD_START_STEP
        for player in earlier_scores
    }


def night_points(
    contests: Iterable[Mapping[_Player, int]],
) -> tuple[Counter[_Player], Counter[_Player]]:
    """Points and wins, from each contest's ranks: one point, and one for each player below."""
    points, wins = Counter[_Player](), Counter[_Player]()
    for ranks in contests:
        if len(ranks) >= 2:
            for player, rank in ranks.items():
                points[player] += 1 + sum(other > rank for other in ranks.values())
                wins[player] += rank == 1
    return points, wins


def heats(players: Sequence[_Player]) -> list[list[_Player]]:
    """As few groups as hold everyone, in order, and as equal as can be."""
    count = ceil(len(players) / MOST_PLAYERS)
    cuts = [ceil(number * len(players) / count) for number in range(count + 1)]
    return [list(players[cuts[number] : cuts[number + 1]]) for number in range(count)]


def finalists(results: Iterable[Sequence[tuple[int, int, _Player]]]) -> list[_Player]:
    """The first two of each heat's (rank, total, player), and whoever tied with them.

    If that is too many, a better place goes through first, and then a higher total.
    """
    through = [
        (place, total, player)
        for heat in results
        for rank, total, player in heat
        if (place := sum(other < rank for other, _, _ in heat)) < FINALISTS_FROM_A_HEAT
    ]
    through.sort(key=lambda entry: (entry[0], -entry[1]))
    return [player for _, _, player in through[:MOST_PLAYERS]]
