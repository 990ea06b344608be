"""The wells that challenges start with. A seed gives the same ones on every Python."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple, TypeVar

from engine.shapes import Cells
from engine.well import COLUMNS, EMPTY, ROWS, STONE

_T = TypeVar("_T")

# Each stands on a flat base and leaves a column free on both sides, so that it fills no row.
_PICTURES = (
    ("..##..", ".####.", "######", "######", "######"),
    ("#..##..#", "########", "########"),
    ("...##...", "..####..", ".######.", "########"),
    ("##..##", "##..##", "######", "######"),
    ("......##", "....####", "..######", "########"),
    ("##......", "##..##..", "########", "########"),
)


class Layout(NamedTuple):
    rows: Sequence[str]
    """The lowest rows, top first."""
    marks: Cells = ()
    """The cells that are to be covered."""


class Dice:
    """A repeatable series of random choices, derived from a seed."""

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._throws = 0

    def pick(self, choices: Sequence[_T]) -> _T:
        self._throws += 1
        digest = sha256(f"{self._seed}:{self._throws}".encode()).digest()
        return choices[int.from_bytes(digest[:8]) % len(choices)]


def terraces(dice: Dice, *, count: int, depth: int, gaps: Sequence[int]) -> Layout:
    """Bands of stone, each `depth` rows deep, with one gap of a width from `gaps`.

    No gap lies under the one above it, so a piece never falls further than the top band.
    """
    rows: list[str] = []
    above = range(0)
    for _ in range(count):
        width = dice.pick(gaps)
        places = [range(left, left + width) for left in range(COLUMNS - width + 1)]
        # A gap this wide in the very middle would leave no place for the next.
        free = [each for each in places if max(each.start, COLUMNS - each.stop) >= max(gaps)]
        above = dice.pick([each for each in free if not set(each) & set(above)])
        rows += [_row(above)] * depth
    return Layout(rows)


def hills(dice: Dice) -> Layout:
    """Uneven ground, on which every shape has some place that leaves no gap."""
    levels = dice.pick(((0, 1, 2, 1), (1, 0, 1, 2), (2, 1, 0, 1), (1, 2, 1, 0), (1, 0, 2, 1)))
    widths = dice.pick(((2, 3, 2, 3), (3, 2, 3, 2), (3, 3, 2, 2), (2, 2, 3, 3), (2, 3, 3, 2)))
    heights = [level for level, width in zip(levels, widths, strict=True) for _ in range(width)]
    slopes = [_row([x for x, height in enumerate(heights) if height < level]) for level in (2, 1)]
    buried = [x for x, height in enumerate(heights) if height]
    return Layout([*slopes, *(_row([dice.pick(buried)]) for _ in range(5))])


def easel(dice: Dice) -> Layout:
    """A picture's outline on a flat floor."""
    floor = [_row([0]), _row([COLUMNS - 1])] * 3
    picture = dice.pick(_PICTURES)
    left, top = dice.pick(range(1, COLUMNS - len(picture[0]))), ROWS - len(floor) - len(picture)
    marks = (
        (left + x, top + y)
        for y, row in enumerate(picture)
        for x, cell in enumerate(row)
        if cell != EMPTY
    )
    return Layout(floor, tuple(marks))


def _row(gap: Sequence[int]) -> str:
    return "".join(EMPTY if x in gap else STONE for x in range(COLUMNS))
