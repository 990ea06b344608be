"""Turn order and ranking, as pure functions."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

_Player = TypeVar("_Player")


def running_order(players: Sequence[_Player], round_number: int) -> list[_Player]:
    """The list, rotated by one place for each round after the first."""
    first = (round_number - 1) % len(players)
    return [*players[first:], *players[:first]]


def ranking(totals: Mapping[_Player, int | None]) -> list[tuple[int | None, _Player]]:
    """Best first. Equal totals share a rank and keep their order; no total means no rank."""
    scored = {player: total for player, total in totals.items() if total is not None}
    ranked: list[tuple[int | None, _Player]] = [
        (1 + sum(other > total for other in scored.values()), player)
        for player, total in sorted(scored.items(), key=lambda entry: -entry[1])
    ]
    return ranked + [(None, player) for player in totals if player not in scored]
