"""Reads the sheets on which the letters are drawn."""

from pathlib import Path

_COLUMN = 9

Drawing = list[str]


def read_sheet(name: str) -> dict[str, Drawing]:
    """Each paragraph is a row of drawings, under their labels. A `#` is a block."""
    drawings = {}
    for paragraph in Path(__file__).with_name(name).read_text("utf-8").split("\n\n"):
        lines = paragraph.splitlines()
        for left in range(0, len(lines[0]), _COLUMN):
            label, *rows = (line[left : left + _COLUMN].strip() for line in lines)
            drawings[label] = [row for row in rows if row]
    return drawings


def blocks_in(drawing: Drawing) -> list[tuple[int, int]]:
    return [(x, y) for y, row in enumerate(drawing) for x, cell in enumerate(row) if cell == "#"]


LETTERS = read_sheet("letters.txt")
# By code point, since a lone accent cannot be seen.
ACCENTS = {chr(int(code, 16)): drawing for code, drawing in read_sheet("accents.txt").items()}
