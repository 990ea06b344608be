"""The stack of locked cells.

It is kept twice: as text for people, and as one integer with a bit for each cell and for
the walls around them, so that testing a pose is a single AND.
"""

from collections.abc import Sequence

from engine.shapes import CELLS

COLUMNS = 10
ROWS = 20
HIDDEN_ROWS = 4
EMPTY = "."
# What a challenge's well starts with.
STONE = "X"
EMPTY_ROW = EMPTY * COLUMNS

# The walls are thick enough that no move or kick reaches past them.
_WALL = 4
_STRIDE = 16
_ORIGIN = (_WALL + HIDDEN_ROWS) * _STRIDE + _WALL

_MASKS = {
    shape: tuple(sum(1 << (y * _STRIDE + x) for x, y in cells) for cells in turns)
    for shape, turns in CELLS.items()
}
_WALLS = (1 << (_ORIGIN + (ROWS + _WALL) * _STRIDE)) - 1
for _row in range(-HIDDEN_ROWS, ROWS):
    _WALLS ^= ((1 << COLUMNS) - 1) << (_ORIGIN + _row * _STRIDE)

_TO_BINARY = str.maketrans(dict.fromkeys([*CELLS, STONE], "1") | {EMPTY: "0"})


class Well:
    __slots__ = ("_taken", "rows")

    def __init__(self, rows: Sequence[str] = ()) -> None:
        """`rows` are the lowest rows, top first; the rest of the well is empty."""
        self._fill(rows)

    def _fill(self, rows: Sequence[str]) -> None:
        self.rows = [EMPTY_ROW] * (HIDDEN_ROWS + ROWS - len(rows)) + list(rows)
        cells = (EMPTY * (_STRIDE - COLUMNS)).join(self.rows).translate(_TO_BINARY)
        self._taken = _WALLS | int(cells[::-1], 2) << (_ORIGIN - HIDDEN_ROWS * _STRIDE)

    def fits(self, shape: str, x: int, y: int, turn: int) -> bool:
        return not self._taken & _MASKS[shape][turn] << (_ORIGIN + y * _STRIDE + x)

    def landing(self, shape: str, x: int, y: int, turn: int) -> int:
        """The y at which a pose that fits would come to rest."""
        taken = self._taken
        below = _MASKS[shape][turn] << (_ORIGIN + (y + 1) * _STRIDE + x)
        while not taken & below:
            below <<= _STRIDE
            y += 1
        return y

    def add(self, shape: str, x: int, y: int, turn: int) -> list[int]:
        """Lock a piece into the stack. Removes the rows it fills and returns their numbers."""
        rows = self.rows
        full = []
        for cell_x, cell_y in CELLS[shape][turn]:
            column, index = x + cell_x, y + cell_y + HIDDEN_ROWS
            row = rows[index]
            row = rows[index] = f"{row[:column]}{shape}{row[column + 1 :]}"
            if EMPTY not in row:
                full.append(y + cell_y)
        if full:
            full.sort()
            self._fill([row for row in rows if EMPTY in row])
        else:
            self._taken |= _MASKS[shape][turn] << (_ORIGIN + y * _STRIDE + x)
        return full


def holes_in(board: Sequence[str]) -> int:
    """Counts the empty cells that have something above them."""
    return sum("".join(column).lstrip(EMPTY).count(EMPTY) for column in zip(*board, strict=True))


def new_holes(before: Sequence[str], after: Sequence[str]) -> list[tuple[int, int]]:
    """The cells of the holes that `after` has gained. In each column, the highest count as new."""
    found = []
    for x in range(COLUMNS):
        was, now = ([row[x] for row in board] for board in (before, after))
        holes = [y for y in range(len(now) - height_of(now), len(now)) if now[y] == EMPTY]
        found += [(x, y) for y in holes[: max(0, len(holes) - holes_in(was))]]
    return found


def height_of(board: Sequence[str]) -> int:
    return len(board) - next((y for y, row in enumerate(board) if row.strip(EMPTY)), len(board))
