"""What a night's contests add up to."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from math import inf
from typing import Generic, NamedTuple, TypeVar

from contests.rules.ranking import places

_Player = TypeVar("_Player")
_Team = TypeVar("_Team")


class Outcome(NamedTuple, Generic[_Player]):
    """A finished contest's places. The `voided` have none, as staff voided all their turns."""

    places: Mapping[_Player, int]
    voided: frozenset[_Player] = frozenset()
    at_least: Mapping[_Player, int] = {}

    def points_of(self, player: _Player) -> int:
        below = sum(other > self.places[player] for other in self.places.values())
        # The voided still count as beaten, or a void would punish everyone who was above them.
        return max(1 + below + len(self.voided), self.at_least.get(player, 0))

    def renamed(self, name: Callable[[_Player], _Player]) -> "Outcome[_Player]":
        return Outcome(
            {name(player): place for player, place in self.places.items()},
            frozenset(map(name, self.voided)),
            {name(player): points for player, points in self.at_least.items()},
        )

    def place_of(self, player: _Player) -> float:
        return self.places.get(player, len(self.places) + 1 if player in self.voided else inf)


class TableRow(NamedTuple, Generic[_Player]):
    rank: int
    person: _Player
    points: int
    wins: int


def night_table(outcomes: Sequence[Outcome[_Player]]) -> list[TableRow[_Player]]:
    """The night's table, best first. `outcomes` must be in the order in which they finished."""
    points, wins = Counter[_Player](), Counter[_Player]()
    for outcome in outcomes:
        for player, place in outcome.places.items():
            points[player] += outcome.points_of(player)
            wins[player] += place == 1
    order = {each: (-points[each], -wins[each], outcomes[-1].place_of(each)) for each in points}
    return [TableRow(rank, each, points[each], wins[each]) for each, rank in places(order).items()]


class TeamRow(NamedTuple, Generic[_Team]):
    rank: int
    team: _Team
    points: float


def team_points(outcome: Outcome[_Player], teams: Mapping[_Player, _Team]) -> dict[_Team, Fraction]:
    """Each team's points for a contest: the mean of its placed players', so size wins nothing."""
    given = defaultdict(list)
    for player in outcome.places:
        if player in teams:
            given[teams[player]].append(outcome.points_of(player))
    return {team: Fraction(sum(points), len(points)) for team, points in given.items()}


def team_table(
    contests: Iterable[Mapping[_Team, Fraction]], others: Iterable[_Team] = ()
) -> list[TeamRow[_Team]]:
    """The teams' table, best first. The `others` are listed even if they have no points."""
    totals = defaultdict(Fraction, dict.fromkeys(others, Fraction()))
    for points in contests:
        for team, share in points.items():
            totals[team] += share
    ranks = places({team: -total for team, total in totals.items()})
    return [TeamRow(rank, team, float(totals[team])) for team, rank in ranks.items()]
