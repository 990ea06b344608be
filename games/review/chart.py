"""Scores over time, laid out for an SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, Self

MOST_POINTS = 60
WIDTH, HEIGHT, MARGIN = 300, 90, 8


class Point(NamedTuple):
    x: int
    y: int
    when: datetime | None
    score: int


@dataclass(frozen=True)
class Chart:
    points: list[Point]

    @classmethod
    def of(cls, scores: Sequence[tuple[datetime | None, int]]) -> Self:
        """Sessions are evenly spaced: by date, one evening's would merge into a single dot."""
        top = max((score for _, score in scores), default=0)
        step = (WIDTH - 2 * MARGIN) / max(len(scores), 1)
        rise = (HEIGHT - 2 * MARGIN) / (top or 1)
        points = [
            Point(
                round(MARGIN + (n + 0.5) * step), round(HEIGHT - MARGIN - score * rise), when, score
            )
            for n, (when, score) in enumerate(scores)
        ]
        return cls(points)
