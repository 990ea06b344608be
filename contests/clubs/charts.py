"""Chart lines for a season's race and for a par. Coordinates are percentages of the picture."""

from collections.abc import Sequence
from typing import NamedTuple

from contests.clubs.history import PastNight
from contests.models import Member
from contests.rules.season import SeasonRow, running_totals

MOST_LINES = 8
MARK_HEIGHT = 10


class Line(NamedTuple):
    row: SeasonRow[Member]
    points: str
    end: str


def polyline(values: Sequence[int], least: int, most: int) -> str:
    steps, span = max(1, len(values) - 1), most - least
    heights = [100 * (most - value) / span if span else 50 for value in values]
    return " ".join(f"{100 * n / steps:.2f},{height:.2f}" for n, height in enumerate(heights))


def race(
    table: Sequence[SeasonRow[Member]], nights: Sequence[PastNight], counted: int
) -> list[Line]:
    """A line for each of the leaders, through their totals after each night."""
    lines = []
    for row, end in zip(table, _ends([row.points for row in table[:MOST_LINES]]), strict=False):
        numbers = (result.night for result in row.results)
        after = dict(zip(numbers, running_totals(row.results, counted), strict=True))
        totals = [0]
        for night in nights:
            totals.append(after.get(night.number, totals[-1]))
        lines.append(Line(row, polyline(totals[1:], 0, table[0].points), f"{end:.2f}%"))
    return lines


def _ends(points: list[int]) -> list[float]:
    """The height of each line's badge: beside its end, or as near as the others allow."""
    ends: list[float] = []
    for place, each in enumerate(points):
        highest = ends[-1] + MARK_HEIGHT if ends else 0
        lowest = 100 - MARK_HEIGHT * (len(points) - 1 - place)
        ends.append(min(lowest, max(highest, 100 - 100 * each / points[0])))
    return ends
