"""A player's colour and mark, which badges.css draws."""

from collections import Counter
from collections.abc import Iterable
from math import lcm

COLOURS, MARKS = 12, 8


def next_badge(taken: Iterable[int]) -> int:
    """The first that nobody has, of the 96 pairs. After that they go round again."""
    return min(range(COLOURS * MARKS), key=Counter(taken).__getitem__)


def badge_classes(badge: int) -> str:
    # Each time that the pairs would repeat, the marks move on by one.
    mark = badge + badge // lcm(COLOURS, MARKS)
    return f"colour-{badge % COLOURS} mark-{mark % MARKS}"
