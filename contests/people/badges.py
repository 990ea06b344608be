"""A player's colour and mark, which badges.css draws."""

from collections import Counter
from collections.abc import Collection
from math import lcm

COLOURS, MARKS = 12, 8
_BADGES = range(COLOURS * MARKS)


def colour_of(badge: int) -> int:
    return badge % COLOURS


def mark_of(badge: int) -> int:
    # Each time that the pairs would repeat, the marks move on by one.
    return (badge + badge // lcm(COLOURS, MARKS)) % MARKS


def badge_classes(badge: int) -> str:
    return f"colour-{colour_of(badge)} mark-{mark_of(badge)}"


def next_badge(taken: Collection[int], reserved: Collection[int] = ()) -> int:
    """A free badge in the rarest colour. Once all 96 are taken, they are used again.

    `reserved` has the badges of people who may yet arrive, which are avoided where possible.
    """
    pairs, marks = Counter(taken), Counter(map(mark_of, taken))
    colours, colours_to_come = Counter(map(colour_of, taken)), Counter(map(colour_of, reserved))

    def likeness(badge: int) -> tuple[int, ...]:
        colour, mark = colour_of(badge), mark_of(badge)
        return (
            pairs[badge],
            badge in reserved,
            colours[colour],
            colours_to_come[colour],
            marks[mark],
        )

    return min(_BADGES, key=likeness)


def in_colour(
    colour: int, badge: int, taken: Collection[int], reserved: Collection[int]
) -> int | None:
    """That badge in another colour, with another mark only if need be. None if all are taken."""
    marks = Counter(map(mark_of, taken))

    def drawbacks(each: int) -> tuple[int, ...]:
        return each in reserved, mark_of(each) != mark_of(badge), marks[mark_of(each)]

    free = (each for each in _BADGES if colour_of(each) == colour and each not in taken)
    return min(free, key=drawbacks, default=None)
