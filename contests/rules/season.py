"""What a season's nights add up to."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from heapq import heappush, heappushpop
from typing import Generic, NamedTuple, TypeVar

from contests.rules.ranking import places

_Player = TypeVar("_Player")

PODIUM = (10, 8, 6)
_BANDS = 5
_A_FULL_TABLE = 8


class NightsPlaces(NamedTuple, Generic[_Player]):
    places: Mapping[_Player, int]
    guests: Collection[_Player] = ()


class Result(NamedTuple):
    night: int
    place: int
    """The player's place in the night, once the guests have been left out."""
    points: int
    counts: bool = True


class SeasonRow(NamedTuple, Generic[_Player]):
    rank: int
    player: _Player
    points: int
    wins: int
    results: list[Result]
    """The player's result in each of their nights, oldest first."""


def pays(place: int, people: int) -> int:
    """The season points for a place in a night of that many people.

    Below the podium there are five even bands, which for eight or fewer are a place each.
    """
    if place <= len(PODIUM):
        return PODIUM[place - 1]
    below = max(people, _A_FULL_TABLE) - len(PODIUM)
    return max(1, _BANDS - _BANDS * (place - len(PODIUM) - 1) // below)


def season_table(
    nights: Mapping[int, NightsPlaces[_Player]], counted: int, *, by_size: bool = True
) -> list[SeasonRow[_Player]]:
    """The season's table, best first, from each player's `counted` best nights.

    `nights` is keyed by a number that rises with time. Unless `by_size` is true, every night gives
    the points of a night of eight people.
    """
    results: dict[_Player, list[Result]] = defaultdict(list)
    for night in sorted(nights):
        everyone, guests = nights[night]
        members = {player: place for player, place in everyone.items() if player not in guests}
        for player, place in places(members).items():
            points = pays(place, len(members) if by_size else _A_FULL_TABLE)
            results[player].append(Result(night, place, points))
    rows = {player: _unranked(player, theirs, counted) for player, theirs in results.items()}
    order = {player: (-row.points, -row.wins) for player, row in rows.items()}
    return [rows[player]._replace(rank=rank) for player, rank in places(order).items()]


def running_totals(results: list[Result], counted: int) -> Iterator[int]:
    """Someone's points in the table after each of their nights."""
    best: list[int] = []
    total = 0
    for result in results:
        total += result.points
        if len(best) < counted:
            heappush(best, result.points)
        else:
            total -= heappushpop(best, result.points)
        yield total


def _unranked(player: _Player, results: list[Result], counted: int) -> SeasonRow[_Player]:
    """A player's row, without its rank yet. Of nights with equal points, the earlier counts."""
    best = set(sorted(results, key=lambda result: -result.points)[:counted])
    return SeasonRow(
        0,
        player,
        sum(result.points for result in best),
        sum(result.place == 1 for result in results),
        [result if result in best else result._replace(counts=False) for result in results],
    )
