"""The par that a warm-up suggests: what its player would score in a whole turn.

A dozen pieces clear too few rows to go by, and the luck of one row would be worth hundreds of
points. How often a piece covers a gap tells more. `python -m benchmarks fairness` judges the
figures here. They were tuned on its model players for turns of 40 pieces, and are rougher under a
time limit.
"""

from collections.abc import Sequence
from math import ceil
from statistics import fmean
from typing import NamedTuple

from engine import Rules

FEWEST_PIECES = 4
# For someone who never slips (covers a gap). The most that is possible is 0.4.
TIDY_ROWS_A_PIECE = 0.38
# Someone who slips this often fills no rows.
HOPELESS_SLIPS = 1 / 4
# A well in which no row gets filled lasts for about this many pieces.
PIECES_TO_FILL_THE_WELL = 30
# Now and then rows go together, or one after another, and pay more.
ROW_BONUS = 1.15
# A guess for a mixed room, since a strong player's turn without a limit might never end.
MINUTES_WITHOUT_A_LIMIT = 5


class Piece(NamedTuple):
    milliseconds: int
    drop_points: int
    rows: int
    slipped: bool
    """Whether the piece covered a gap."""


def par(
    pieces: Sequence[Piece], rules: Rules, turn_pieces: int | None, turn_minutes: int | None
) -> int | None:
    """The score to expect in a whole turn, from a warm-up's pieces. None if there are too few."""
    if len(pieces) < FEWEST_PIECES:
        return None
    # The lesson teaches Drop, and then leads to a row. Until then its pupil is slower than they
    # will be, and the places are not their own choice.
    first_drop = next((n for n, piece in enumerate(pieces) if piece.drop_points), -1)
    first_row = next((n for n, piece in enumerate(pieces) if piece.rows), -1)
    after_drop, after_row = pieces[first_drop + 1 :], pieces[max(first_drop, first_row) + 1 :]
    up_to_speed = after_row or after_drop or pieces[-1:]
    spells = (each for each in (after_row, after_drop) if len(each) >= FEWEST_PIECES)
    slips = fmean(piece.slipped for piece in next(spells, pieces[-FEWEST_PIECES:]))
    tidiness = max(0, 1 - slips / HOPELESS_SLIPS)

    lasts: list[float] = [turn_pieces] if turn_pieces else []
    if turn_minutes or not turn_pieces:
        milliseconds = (turn_minutes or MINUTES_WITHOUT_A_LIMIT) * 60_000
        lasts.append(milliseconds / max(100, fmean(piece.milliseconds for piece in up_to_speed)))
    if tidiness < 1:
        lasts.append(PIECES_TO_FILL_THE_WELL / (1 - tidiness))
    placed = min(lasts)
    drop_points = placed * fmean(piece.drop_points for piece in up_to_speed)
    return round(drop_points + _row_points(rules, placed * tidiness * TIDY_ROWS_A_PIECE))


def _row_points(rules: Rules, rows: float) -> float:
    return ROW_BONUS * sum(
        rules.points(1, 1, rules.level(cleared)) * min(1, rows - cleared)
        for cleared in range(ceil(rows))
    )
