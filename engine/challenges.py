"""Challenges: short rounds with a goal, for either game at any speed.

In a challenge the score is its figure, which says how well the goal was met. Replays name a
challenge by its key, so a released one never changes: other rules need another key.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from engine.layouts import Dice, Layout, easel, hills, terraces
from engine.shapes import Cells
from engine.well import EMPTY, STONE, holes_in

LONGEST_MS = 60_000
# So that nobody who has played ends with nothing.
FOR_ANY_PIECE = 10
FOR_A_FINISHED_WELL = 100
# A goal pays double after this many pieces, then treble, and so on, as the game's points rise with
# its level. Figures that spread alike in every round are what lets one boost be fair in the next.
PIECES_TO_A_STEP = 20


class Landing(NamedTuple):
    """What one piece did. The boards are the visible rows, top first."""

    before: Sequence[str]
    after: Sequence[str]
    cells: Cells
    rows: int
    combo: int
    marks: Cells
    """The marked cells that were still uncovered before this piece."""

    @property
    def among_stones(self) -> int:
        """How many of its cells went into rows that have stone in them."""
        return sum(y >= 0 and STONE in self.before[y] for _, y in self.cells)

    @property
    def covers_a_gap(self) -> bool:
        return holes_in(self.after) > holes_in(self.before)


def _has_no_stones(landing: Landing) -> bool:
    return not any(STONE in row for row in landing.after)


def _has_no_open_marks(landing: Landing) -> bool:
    """True if every remaining mark is filled or has a block above it, and so is out of reach."""
    return all(any(row[x] != EMPTY for row in landing.after[: y + 1]) for x, y in landing.marks)


def _for_steering(landing: Landing, a_cell: int = 5) -> int:
    return a_cell * landing.among_stones


def _for_rows(landing: Landing) -> int:
    return _for_steering(landing) + 100 * landing.rows


def _for_stone_rows(landing: Landing) -> int:
    cleared = sum(STONE in row for row in landing.before) - sum(STONE in r for r in landing.after)
    return _for_steering(landing) + 100 * cleared + 50 * (landing.rows - cleared)


def _for_rows_in_a_run(landing: Landing) -> int:
    return _for_steering(landing) + 50 * landing.rows * min(landing.combo, 3)


def _for_no_gap(landing: Landing) -> int:
    return 0 if landing.covers_a_gap else 50


def _for_marks(landing: Landing) -> int:
    inside = len(set(landing.cells) & set(landing.marks))
    return (0, 5, 15, 30, 70)[inside]


@dataclass(frozen=True, slots=True)
class Challenge:
    lay_out: Callable[[Dice], Layout]
    worth: Callable[[Landing], int]
    is_finished: Callable[[Landing], bool] = lambda _landing: False
    """True if the landing finishes the well, which a fresh one then replaces."""
    shapes: str = ""
    """If not empty, the seed picks one of these shapes, and every piece has that shape."""
    has_game_points: bool = False
    """Whether drops and rows pay as they do in the game itself."""

    def points(self, landing: Landing, placed: int) -> int:
        """What a piece earns apart from the game's points, after `placed` others."""
        step = 1 if self.has_game_points else 1 + placed // PIECES_TO_A_STEP
        is_whole = self.is_finished(landing) and set(landing.marks) <= set(landing.cells)
        bonus = FOR_A_FINISHED_WELL if is_whole else 0
        return FOR_ANY_PIECE + step * (self.worth(landing) + bonus)


CHALLENGES = {
    "together": Challenge(
        partial(terraces, count=2, depth=4, gaps=(2, 3)), _for_steering, has_game_points=True
    ),
    "dig": Challenge(
        partial(terraces, count=8, depth=1, gaps=(2, 3)), _for_stone_rows, _has_no_stones
    ),
    "tidy": Challenge(hills, _for_no_gap),
    "picture": Challenge(easel, _for_marks, _has_no_open_marks),
    "landslide": Challenge(
        partial(terraces, count=2, depth=5, gaps=(2,)), _for_rows_in_a_run, _has_no_stones
    ),
    "dark": Challenge(partial(terraces, count=3, depth=2, gaps=(4,)), _for_rows, _has_no_stones),
    "one_shape": Challenge(
        partial(terraces, count=4, depth=2, gaps=(4,)), _for_rows, _has_no_stones, shapes="IJLO"
    ),
    "race": Challenge(
        partial(terraces, count=2, depth=4, gaps=(2, 3)),
        # The game's points favour speed so much that the last round would else be the expert's.
        partial(_for_steering, a_cell=20),
        has_game_points=True,
    ),
}
