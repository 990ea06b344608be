"""A player's colour and mark, which badges.css draws."""

from math import lcm

# Together they tell 96 people apart.
COLOURS, MARKS = 12, 8


def badge_classes(badge: int) -> str:
    # Each time that the pairs would repeat, the marks move on by one.
    mark = badge + badge // lcm(COLOURS, MARKS)
    return f"colour-{badge % COLOURS} mark-{mark % MARKS}"
