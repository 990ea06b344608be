"""How a long list is split into heats, who reaches the final, and how they all rank."""

from collections.abc import Collection, Iterable, Sequence
from math import ceil
from typing import TypeVar

from contests.bounds import MOST_PLAYERS
from contests.rules.ranking import places
from contests.rules.table import Outcome

_Player = TypeVar("_Player")

FINALISTS_FROM_A_HEAT = 2


def split(players: Sequence[_Player]) -> list[list[_Player]]:
    """Splits players, in order, into as few heats as hold them, as equal in size as possible."""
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
    # Earlier releases let the host add someone to a second heat.
    return list(dict.fromkeys(player for _, _, player in through))[:MOST_PLAYERS]


def as_one(
    heats: Sequence[Outcome[_Player]], final: Outcome[_Player], in_final: Collection[_Player]
) -> Outcome[_Player]:
    """Ranks heats and their final as one contest.

    First comes the final's order, then its players who have no score in it, then everyone else.
    Those last two groups each go by place in their heat.
    """
    order = {player: (0, place) for player, place in final.places.items()}
    for heat in heats:
        for player, place in heat.places.items():
            by_heat = (1 if player in in_final else 2, place)
            order[player] = min(by_heat, order.get(player, by_heat))
    voided = final.voided.union(*(heat.voided for heat in heats))
    return Outcome(places(order), voided.difference(order))
