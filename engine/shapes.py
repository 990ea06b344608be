"""The seven shapes: their cells at each quarter turn, and where they appear."""

from typing import TypeAlias

Cells: TypeAlias = tuple[tuple[int, int], ...]

_DRAWINGS = {
    "I": ("....", "####", "....", "...."),
    "J": ("#..", "###", "..."),
    "L": ("..#", "###", "..."),
    "O": ("##", "##"),
    "S": (".##", "##.", "..."),
    "T": (".#.", "###", "..."),
    "Z": ("##.", ".##", "..."),
}


def _four_turns(drawing: tuple[str, ...]) -> tuple[Cells, ...]:
    last = len(drawing) - 1
    turns = [
        tuple((x, y) for y, row in enumerate(drawing) for x, cell in enumerate(row) if cell == "#")
    ]
    for _ in range(3):
        turns.append(tuple((last - y, x) for x, y in turns[-1]))
    return tuple(turns)


SHAPES = "".join(_DRAWINGS)
CELLS = {shape: _four_turns(drawing) for shape, drawing in _DRAWINGS.items()}
SPAWNS = dict.fromkeys(SHAPES, (3, 0)) | {"I": (3, -1), "O": (4, 0)}
