"""Scores over time, laid out in percent of a chart's width and height."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count
from math import ceil
from statistics import fmean
from typing import NamedTuple
from uuid import UUID

from games.review.advice import trend

MOST_POINTS = 60
_MOST_GRID_STEPS = 4


class Result(NamedTuple):
    session_id: UUID
    ended_at: datetime
    score: int


@dataclass(frozen=True)
class Point:
    """A point on the chart: one session, or the top one of several in a row."""

    top: Result
    mean: int
    best_so_far: int
    left: float
    x: float
    y: float
    mean_y: float
    best_y: float


class Chart:
    """A chart of scores, evenly spaced: by date, one evening's would merge into a single dot."""

    def __init__(self, results: Sequence[Result]) -> None:
        """`results` are oldest first, and there is at least one."""
        self.count = len(results)
        self.trend = trend([result.score for result in results])
        self.group_size = size = ceil(self.count / MOST_POINTS)
        self.width = 100 / ceil(self.count / size)
        self.within_days = results[-1].ended_at - results[0].ended_at < timedelta(days=2)

        highest = max(1, *(result.score for result in results))
        step = _round_step(highest)
        self._ceiling = ceil(highest / step) * step
        self.grid = [(score, self._y(score)) for score in range(0, self._ceiling + 1, step)]

        self.points: list[Point] = []
        best = 0
        for number, first in enumerate(range(0, self.count, size)):
            group = results[first : first + size]
            top = max(group, key=lambda result: result.score)
            mean, best = round(fmean(result.score for result in group)), max(best, top.score)
            left = number * self.width
            heights = map(self._y, (top.score, mean, best))
            self.points.append(Point(top, mean, best, left, left + self.width / 2, *heights))

    @property
    def dated_points(self) -> list[Point]:
        """The points that get a date label: the first, the last and, of many, the middle."""
        last = len(self.points) - 1
        middle = [last // 2] if last >= 6 else []
        return [self.points[number] for number in sorted({0, *middle, last})]

    @property
    def best_path(self) -> str:
        first, *rest = self.points
        rises = "".join(f"H{point.x:.2f}V{point.best_y:.2f}" for point in rest)
        return f"M{first.x:.2f} {first.best_y:.2f}{rises}H100"

    @property
    def mean_path(self) -> str:
        return "M" + "L".join(f"{point.x:.2f} {point.mean_y:.2f}" for point in self.points)

    def _y(self, score: int) -> float:
        return 100 - 100 * score / self._ceiling


def _round_step(highest: int) -> int:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(int(step) for step in steps if step * _MOST_GRID_STEPS >= highest)
