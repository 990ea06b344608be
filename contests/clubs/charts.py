"""Lines for the race over a season, and for a par. Places are in hundredths of the picture."""

from collections.abc import Sequence
from typing import NamedTuple

from contests.clubs.history import PastNight
from contests.models import Member
from contests.rules.season import SeasonRow, running_totals

MOST_LINES = 8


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
    """The leaders' totals before the first night and after each."""
    lines = []
    for row in table[:MOST_LINES]:
        numbers = (result.night for result in row.results)
        after = dict(zip(numbers, running_totals(row.results, counted), strict=True))
        totals = [0]
        for night in nights:
            totals.append(after.get(night.number, totals[-1]))
        points = polyline(totals, 0, table[0].points)
        lines.append(Line(row, points, end=f"{points.rpartition(',')[2]}%"))
    return lines
