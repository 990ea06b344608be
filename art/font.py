"""Makes a font of the letters, so that they stay text: translated, fitted and read aloud."""

import io
import unicodedata
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.misc.timeTools import timestampSinceEpoch
from fontTools.pens.ttGlyphPen import TTGlyphPen

from art.drawings import ACCENTS, LETTERS, blocks_in

_EM, _ASCENT, _DESCENT = 1000, 950, 250
_ROWS, _STEP, _GAP, _CORNER = 5, 140, 6, 14
_BETWEEN_LETTERS, _SPACE = 100, 300
_ACCENT_STEP, _OVER_A_LETTER = 80, 40
_MISSING_WIDTH, _MISSING_LINE = 420, 40
_HANGING = "\u0326\u0327\u0328"
# The letters of Europe's Latin alphabets. A browser takes any others from the next font.
_CODE_POINTS = [*range(0x21, 0x180), *map(ord, "ȘșȚț♛")]
_DRAWN_ALIKE = {"\u2019": "'", "\u2013": "-", "Ð": "Đ"}
_SPACES = " \u00a0\u202f"


def _square(size: int, corner: int) -> Any:
    pen = TTGlyphPen(None)
    far = size - corner
    pen.moveTo((0, corner))
    for start, bend, end in [
        ((0, far), (0, size), (corner, size)),
        ((far, size), (size, size), (size, far)),
        ((size, corner), (size, 0), (far, 0)),
        ((corner, 0), (0, 0), (0, corner)),
    ]:
        pen.lineTo(start)
        pen.qCurveTo(bend, end)
    pen.closePath()
    return pen.glyph()


def _empty_box() -> Any:
    """In thin lines, since one of blocks would be taken for a zero."""
    pen = TTGlyphPen(None)
    # The inner edge runs the other way round, which makes it a hole.
    for inset, direction in [(0, 1), (_MISSING_LINE, -1)]:
        right, top = _MISSING_WIDTH - inset, _ROWS * _STEP - _GAP - inset
        first, *others = [(inset, inset), (inset, top), (right, top), (right, inset)][::direction]
        pen.moveTo(first)
        for corner in others:
            pen.lineTo(corner)
        pen.closePath()
    return pen.glyph()


def spelling_of(character: str) -> str | None:
    """The letter that draws it, and its accent if it has one. There are capitals only."""
    capital = character if character in LETTERS else character.upper()
    spelling = unicodedata.normalize("NFD", _DRAWN_ALIKE.get(capital, capital))
    letter, accent = spelling[0], spelling[1:]
    return spelling if letter in LETTERS and (not accent or accent in ACCENTS) else None


def _name(spelling: str) -> str:
    return "uni" + "".join(f"{ord(part):04X}" for part in spelling)


def _parts(spelling: str) -> list[tuple[str, int, int]]:
    letter, accent = LETTERS[spelling[0]], spelling[1:]
    if not accent:
        return [("block", x * _STEP, (_ROWS - 1 - y) * _STEP) for x, y in blocks_in(letter)]
    left = (len(letter[0]) * _STEP - _GAP - len(ACCENTS[accent][0]) * _ACCENT_STEP) // 2
    bottom = -2 * _ACCENT_STEP - _GAP if accent in _HANGING else _ROWS * _STEP + _OVER_A_LETTER
    return [(_name(spelling[0]), 0, 0), (_name(accent), left, bottom)]


def build() -> bytes:
    glyphs = {name: TTGlyphPen(None).glyph() for name in [".notdef", "space"]}
    glyphs |= {"block": _square(_STEP - _GAP, _CORNER), "chip": _square(_ACCENT_STEP, _GAP)}
    widths = dict.fromkeys(glyphs, _SPACE)

    def add(name: str, parts: list[tuple[str, int, int]], width: int) -> None:
        pen = TTGlyphPen(glyphs)
        for part, x, y in parts:
            pen.addComponent(part, (1, 0, 0, 1, x, y))
        glyphs[name], widths[name] = pen.glyph(), width

    for accent, drawing in ACCENTS.items():
        chips = [("chip", x * _ACCENT_STEP, (1 - y) * _ACCENT_STEP) for x, y in blocks_in(drawing)]
        add(_name(accent), chips, 0)
    codes = [*_CODE_POINTS, *map(ord, _DRAWN_ALIKE)]
    spellings = {code: found for code in codes if (found := spelling_of(chr(code)))}
    for spelling in sorted(set(spellings.values()), key=lambda each: (len(each), each)):
        width = len(LETTERS[spelling[0]][0]) * _STEP + _BETWEEN_LETTERS
        add(_name(spelling), _parts(spelling), width)

    # For a letter that none of its fonts has, a browser draws this glyph of the first.
    glyphs[".notdef"], widths[".notdef"] = _empty_box(), _MISSING_WIDTH + _BETWEEN_LETTERS

    builder = FontBuilder(_EM)
    # A fixed date, so that the same drawings give the same file.
    builder.updateHead(created=timestampSinceEpoch(0), modified=timestampSinceEpoch(0))
    builder.setupGlyphOrder(list(glyphs))
    spaces = dict.fromkeys(map(ord, _SPACES), "space")
    builder.setupCharacterMap({code: _name(each) for code, each in spellings.items()} | spaces)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(
        {name: (width, getattr(glyphs[name], "xMin", 0)) for name, width in widths.items()}
    )
    builder.setupHorizontalHeader(ascent=_ASCENT, descent=-_DESCENT)
    builder.setupNameTable({"familyName": "Blocks", "styleName": "Regular"}, mac=False)
    builder.setupOS2(usWinAscent=_ASCENT, usWinDescent=_DESCENT, fsType=0)
    builder.setupPost(keepGlyphNames=False)
    builder.font.flavor, builder.font.recalcTimestamp = "woff2", False
    builder.save(file := io.BytesIO())
    return file.getvalue()
