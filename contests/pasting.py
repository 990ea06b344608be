"""Finds the names in a list, as people paste it from a note, a chat or a spreadsheet."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import regex
from django.utils.translation import pgettext_lazy

from contests.names import trim

_COMMAS = r",;\uff0c\uff1b\u3001\u060c"
_QUOTED = r'["\u201c](?P<quoted>(?:[^"\u201c\u201d]|""){0,400}+)["\u201d]'
# These are dropped from any item. Other markers go only if the whole list has them.
_PLAIN_MARKER = (
    rf"\d{{1,2}}[.)](?!\d)|\u2022|[-*\u2013\u2014](?=[\s{_COMMAS}]|$)"
    r'|-(?=["\p{L}\p{N}\p{So}])'
)
_LEADING_MARKER = regex.compile(rf"^(?:{_PLAIN_MARKER})")
# A spreadsheet puts quotes around a cell that contains a separator.
_ITEM = regex.compile(
    rf"[^\S\t]*+(?:{_PLAIN_MARKER})?[^\S\t]*+"
    rf"(?:{_QUOTED} *+(?=[\t{_COMMAS}]|$)|(?P<plain>[^\t{_COMMAS}]*))"
)
_WHOLLY_QUOTED = regex.compile(_QUOTED)
_COMMA = regex.compile(rf"[{_COMMAS}]")
_STRAY_COMMAS = regex.compile(rf"^[\s{_COMMAS}]++|(?<![\s{_COMMAS}])[\s{_COMMAS}]++$")
_FINAL_AND = r"(?ir)(?:^|\s)(?:and|&|\L<own>)\s"
_FULL_STOP = regex.compile(r"(?<=\p{L}{3})\.$")

_FENCE = regex.compile(r"^(?:```|~~~)[`~]*+(?: ?[a-z]++$)?|```$")
_RULE = regex.compile(r"[-|:+\s]{3,}+|={3,}+|_{3,}+")
_TITLE = (
    r"(?:(?:first|last|full|given|family|player'?s?|guest)[ _]?)?names?|surnames?"
    r"|players?|guests|participants?|\L<own>"
)
_HEADING = rf"(?i)\W*+(?:{_TITLE}|first)(?: ?\(\d+\))?\W*+"
_INLINE_HEADING = rf"(?i)^(?:{_TITLE})\s*+:"
# Translators: Every word that joins the last two names of a list, with commas between them.
_OWN_ANDS = pgettext_lazy("in a pasted list", "and")
# Translators: Every usual heading of a list of players, with commas between them.
_OWN_TITLES = pgettext_lazy("above a pasted list", "name, players")
_EMAIL = regex.compile(
    r"(?:(?<= )[-\u2013\u2014] |: )?[<(]?(?<![\w.+'-])[\w.+'-]++@[\w-]++(?:\.[\w-]++)++[>)]?"
)
_ROW_NUMBER = regex.compile(r"#?\d++[.)]?")
_NUMBERED_ROW = regex.compile(rf"{_ROW_NUMBER.pattern}\t")

_TICK_BOX = regex.compile(
    r"[\[(][ xX\u2713\u2714]?[\])]|[\u2610-\u2612\u2705\u2713\u2714\u2b1c]\ufe0f?"
)
_NUMBER = regex.compile(
    r"[(\[#]?(?P<sign>\d{1,3})(?:\ufe0f?\u20e3|\s*+[-\u2013\u2014.):\]/\u3001\uff0e\uff09](?!\d))"
    r"|(?P<sign>\p{No}|\U0001f51f)"
)
# These could begin a name, so they must also count up from the start.
_COUNTED = regex.compile(
    r"(?i)#?(?P<sign>\d{1,3})(?:st|nd|rd|th)?[\s,;]|[(\[]?(?P<sign>[ivx]{1,6}|\p{L})(?:[):\]]|\.\s)"
)
# Latin, Greek and Cyrillic, as far as lists are lettered in them.
_ALPHABETS = [
    "".join(map(chr, range(first, first + length)))
    for first, length in [(0x61, 26), (0x3B1, 17), (0x430, 9)]
]
_ROMAN = [
    tens + units
    for tens in ["", "x", "xx", "xxx"]
    for units in ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
][1:]
_BULLET = regex.compile(
    r"(?P<sign>[^\p{L}\p{N}\s]{1,8}+|o)(?=\s)"
    r"|(?=[\p{So}\p{Co}\p{Sm}\p{Pd}\u00b7\u2022\u2023\u2043\u30fb*])(?![<=])(?P<sign>\X)(?=\p{L})"
)


class Reading(NamedTuple):
    """If a list can be read in two ways, `one_to_a_line` is the other."""

    names: list[str]
    one_to_a_line: list[str] | None = None


def read(text: str) -> Reading:
    lines = _lines(text)
    if len(lines) <= 1:
        return Reading(_one_line("".join(lines)))
    lines = [line for line in map(_tidy, _unmarked(lines)) if line]
    people = [name for line in lines if (name := _person(line))]
    if people and all(_COMMA.search(_WHOLLY_QUOTED.sub("", line)) for line in lines):
        return Reading([name for line in lines for name in _split(line)], people)
    return Reading(people)


def entries(boxes: Sequence[str]) -> list[str]:
    """The names in a form's boxes. One filled box is a list; in several, a comma is a comma."""
    filled = [box.strip() for box in boxes if box.strip()]
    return [
        name
        for box in filled
        for name in (read(box).names if len(filled) == 1 or "\n" in box else [box])
    ]


@cache
def _knowing(pattern: str, words: str) -> regex.Pattern[str]:
    """With the current language's words beside the English, however their accents were typed."""
    apart = unicodedata.normalize("NFD", words)
    spellings = ",".join([words, apart, regex.sub(r"\p{M}", "", apart)])
    return regex.compile(pattern, own=[word.strip() for word in spellings.split(",")])


def _lines(text: str) -> list[str]:
    lines = [trim(_FENCE.sub("", trim(line))) for line in text.splitlines()]
    lines = [line for line in lines if line and not _RULE.fullmatch(line)]
    if all(line.startswith("|") and line.endswith("|") for line in lines):
        lines = [trim(line.replace("|", "\t")) for line in lines]
    if len(lines) > 1 and _is_heading(lines[0]):
        # A title may stand above the columns' headings.
        lines = lines[2:] if len(lines) > 2 and _is_heading(lines[1]) else lines[1:]
    if any(_NUMBERED_ROW.match(line) for line in lines):
        # The rows of a sheet that have their number but no name yet.
        lines = [line for line in lines if not _ROW_NUMBER.fullmatch(line)]
    return lines


def _is_heading(line: str) -> bool:
    heading = _knowing(_HEADING, str(_OWN_TITLES))
    cells = regex.split(rf"[\t{_COMMAS}]", line, maxsplit=20)
    return line.endswith((":", "\uff1a")) or any(map(heading.fullmatch, cells))


def _one_line(line: str) -> list[str]:
    line = _knowing(_INLINE_HEADING, str(_OWN_TITLES)).sub("", line.strip("`"))
    if "," in line and (word := _knowing(_FINAL_AND, str(_OWN_ANDS)).search(line)):
        last = line[word.end() :]
        if not _COMMA.search(last) and last.count('"') % 2 == 0:
            line = f"{line[: word.start()]},{_FULL_STOP.sub('', last)}"
    return _without_markers([_tidy(name) for name in _split(line)])


def _split(line: str) -> list[str]:
    items = (
        match["quoted"].replace('""', '"') if match["plain"] is None else match["plain"]
        for match in _ITEM.finditer(line)
    )
    return [name for item in items if (name := trim(item))]


def _tidy(line: str) -> str:
    """Someone known only by an e-mail address keeps it, so that nobody silently goes missing."""
    return _STRAY_COMMAS.sub("", _EMAIL.sub("", line)) or _STRAY_COMMAS.sub("", line)


def _person(line: str) -> str:
    cells = [cell for cell in map(trim, _LEADING_MARKER.sub("", line).split("\t")) if cell]
    words = [cell for cell in cells if not _ROW_NUMBER.fullmatch(cell)] or cells
    return " ".join(map(_unquoted, words))


def _unquoted(cell: str) -> str:
    match = _WHOLLY_QUOTED.fullmatch(cell)
    return trim(match["quoted"].replace('""', '"')) if match else cell


def _unmarked(lines: list[str]) -> list[str]:
    """Selecting a list often leaves out its first marker, or takes in a title above it."""
    whole = _without_markers(lines)
    return whole if whole != lines else [lines[0], *_without_markers(lines[1:])]


def _without_markers(lines: list[str]) -> list[str]:
    # Markers can be stacked, as in "- [x] 1. Ida".
    for pattern in [_BULLET, _TICK_BOX, _NUMBER, _COUNTED, _TICK_BOX]:
        matches = [match for line in lines if (match := pattern.match(line))]
        if len(matches) == len(lines) > 1 and _are_markers(pattern, matches):
            rest = [trim(match.string[match.end() :]) for match in matches]
            lines = [line for line in rest if line] or lines
    return lines


def _are_markers(pattern: regex.Pattern[str], matches: list[regex.Match[str]]) -> bool:
    signs = [unicodedata.normalize("NFKC", m.groupdict().get("sign", "")).lower() for m in matches]
    if pattern is _BULLET:
        # Not *star* and *moon*, where the sign is part of the name.
        return len(set(signs)) == 1 and not all(m.string.endswith(m["sign"]) for m in matches)
    if pattern is _COUNTED:
        digits = [str(number) for number in range(1, len(signs) + 1)]
        counts = [digits, _ROMAN, *map(list, _ALPHABETS)]
        return any([sign.lstrip("0") for sign in signs] == count[: len(signs)] for count in counts)
    return True
