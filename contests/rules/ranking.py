"""Who plays when, and who is placed where, in one contest."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, TypeVar

_Player = TypeVar("_Player")


def running_order(players: Sequence[_Player], round_number: int) -> list[_Player]:
    """The list, rotated by one place for each round after the first."""
    first = (round_number - 1) % len(players)
    return [*players[first:], *players[:first]]


def places(keys: Mapping[_Player, Any]) -> dict[_Player, int]:
    """Each player's place, lowest key first. Equal keys share one and keep their order: 1, 1, 3."""
    placed: dict[_Player, int] = {}
    for _, tie in groupby(sorted(keys, key=keys.__getitem__), keys.__getitem__):
        placed |= dict.fromkeys(tie, len(placed) + 1)
    return placed


def ranking(
    totals: Mapping[_Player, int | None], play_offs: Iterable[Mapping[_Player, int | None]] = ()
) -> list[tuple[int | None, _Player]]:
    """The players with their ranks, best first.

    Equal totals share a rank and keep their order, and no total means no rank. A play-off orders a
    tie only if all who are tied were in it.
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
