"""Finds the names in a list, as people paste it from a note, a chat or a spreadsheet."""

import unicodedata
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from contests.bounds import MOST_NAMES_IN_A_NIGHT
from contests.people import sheets
from games.names import trim

# In characters. It leaves room for a class list that has a dozen other columns.
LONGEST_LIST = 20_000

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
_CELLS = regex.compile(rf"[\t{_COMMAS}]")
_STRAY_COMMAS = regex.compile(rf"^[\s{_COMMAS}]++|(?<![\s{_COMMAS}])[\s{_COMMAS}]++$")
_FINAL_AND = r"(?ir)(?:^|\s)(?:and|&|\L<own>)\s"
# A final full stop, but not that of an initial, or of "Jr.", "Sr." and "Jnr."
_FULL_STOP = regex.compile(r"(?i)(?<=\p{L}\p{M}*\p{L}\p{M}*)(?<!\b[js]n?r)[.\u3002]$")
_QUESTION = regex.compile(r"(?r)[?\uff1f][^\p{L}\p{N}?\uff1f]*$")
_CHAT = regex.compile(r"(?r)[?!:\uff1f\uff01\uff1a][^\p{L}\p{N}?!:\uff1f\uff01\uff1a]*$")
_FLOURISH = regex.compile(r"(?<=\p{L})(?:!++|\.{3,}+|\u2026)$")
_INLINE_QUESTION = regex.compile(rf"^[^{_COMMAS}?\uff1f:@]++(?:[?:]\s|\uff1f)(?=[^?\uff1f:@]++$)")
# The letter is in the same case as the name, which a lettered list's may be too.
_INITIAL = regex.compile(r"\p{Lu}\.\s++\p{Lu}|\p{Ll}\.\s++\p{Ll}")

_FENCE = regex.compile(r"^(?:```|~~~)[`~]*+(?: ?[a-z]++$)?|```$")
_RULE = regex.compile(r"[-|:+\s]{3,}+|={3,}+|_{3,}+")
_INLINE_HEADING = rf"(?i)^(?:{sheets.NAME_TITLE})\s*+:"
# Translators: Every word that joins the last two names of a list, with commas between them.
_OWN_ANDS = pgettext_lazy("in a pasted list", "and")
_EMAIL = regex.compile(
    r"(?:(?<= )[-\u2013\u2014] |: )?(?P<quote>\")?[<(]?"
    r"(?<![\w.+'-])[\w.+'-]++@[\w-]++(?:\.[\w-]++)++[>)]?(?(quote)\")"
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
    names: list[str]
    meaning: str = ""
    teams: dict[str, str] = {}
    """Each player's team, by the player's name."""


def readings(text: str) -> list[Reading]:
    """The ways to read a pasted list, likelier first. If there are two, the page asks which."""
    if len(text) > LONGEST_LIST:
        cause = _("That list is too long: a night holds %(limit)d names.")
        raise ValidationError(cause % {"limit": MOST_NAMES_IN_A_NIGHT})
    written = [_FENCE.sub("", line) for line in text.splitlines()]
    lines, sheet = _lines(text), sheets.read(written)
    if sheet and sheet.has_headings:
        return [Reading(sheet.names, teams=sheet.teams)]
    if sheet:
        return [
            Reading(sheet.names, _("The second column has teams"), sheet.teams),
            Reading(_read(lines, initials=True)[-1], _("Each line is one player")),
        ]
    usual, *by_line = _read(lines, initials=True)
    if by_line:
        return [
            Reading(usual, _("The commas separate players")),
            Reading(by_line[0], _("Each line is one player")),
        ]
    if (lettered := _read(lines, initials=False)[0]) != usual:
        return [
            Reading(usual, _("The letters are initials")),
            Reading(lettered, _("The letters only number the list")),
        ]
    if len(usual) == len(lines) and _may_be_a_title(lines):
        player = Reading(usual, _("The first line is a player"))
        title = Reading(usual[1:], _("The first line is a title"))
        return [title, player] if _counts_from_one(lines[1]) else [player, title]
    return [Reading(usual)]


def entries(boxes: Sequence[str]) -> list[str]:
    """The names in a form's boxes. One filled box is a list; in several, a comma is a comma."""
    filled = [box.strip() for box in boxes if box.strip()]
    return [
        name
        for box in filled
        for name in (readings(box)[0].names if len(filled) == 1 or "\n" in box else [box])
    ]


def teams_in(boxes: Sequence[str]) -> dict[str, str]:
    """Each player's team, by name, from any spreadsheet that was pasted into a box."""
    lists = (readings(box.strip())[0] for box in boxes if box.splitlines()[1:])
    return {name: team for reading in lists for name, team in reading.teams.items()}


def _read(lines: list[str], *, initials: bool) -> list[list[str]]:
    """The names in the lines, as one reading or two.

    With a comma on every line there are two: split at the commas, and one name to a line.
    """
    if len(lines) <= 1:
        return [_one_line("".join(lines), initials=initials)]
    lines = [_FULL_STOP.sub("", _tidy(line)) for line in _unmarked(lines, initials=initials)]
    lines = [line for line in lines if line]
    # In lower case, since "Y Chen" is a name.
    if lines and (word := _final_and(lines[-1])) and not word.start() and not word[0].istitle():
        lines[-1] = lines[-1][word.end() :]
    people = [name for line in lines if (name := _person(line))]
    if people and all(_COMMA.search(_WHOLLY_QUOTED.sub("", line)) for line in lines):
        listed = [*lines[:-1], _and_as_a_comma(lines[-1])]
        return [[name for line in listed for name in _split(line)], people]
    return [people]


def _lines(text: str) -> list[str]:
    lines = [trim(_FENCE.sub("", trim(line))) for line in text.splitlines()]
    lines = [line for line in lines if line and not _RULE.fullmatch(line)]
    if all(line.startswith("|") and line.endswith("|") for line in lines):
        lines = [trim(line.replace("|", "\t")) for line in lines]
    # A sheet's title and notes stand above its row of headings.
    lines = lines[next((n for n in range(4) if _heads_columns(lines[n:])), 0) :]
    lines = _without_chat(lines)
    if len(lines) > 1 and (_is_heading(lines[0]) or _opens_with_a_question(lines)):
        # A title may stand above the columns' headings.
        lines = lines[2:] if len(lines) > 2 and _is_heading(lines[1]) else lines[1:]
    if any(_NUMBERED_ROW.match(line) for line in lines):
        # The rows of a sheet that have their number but no name yet.
        lines = [line for line in lines if not _ROW_NUMBER.fullmatch(line)]
    return lines


def _is_heading(line: str) -> bool:
    cells = _CELLS.split(line, maxsplit=20)
    return line.endswith((":", "\uff1a")) or any(map(sheets.heads_names, cells))


def _heads_columns(lines: list[str]) -> bool:
    widths = [len(_CELLS.findall(line)) for line in lines]
    is_a_sheet = len(lines) > 1 and widths[0] > 0 and widths[0] in widths[1:]
    return is_a_sheet and _is_heading(lines[0].rstrip(":\uff1a"))


def _without_chat(lines: list[str]) -> list[str]:
    """Drops a greeting or a question from around a list that has markers."""
    for above, below in product(range(3), range(2)):
        end = len(lines) - below
        inside, outside = lines[above:end], lines[:above] + lines[end:]
        if all(map(_CHAT.match, outside)) and _without_markers(inside, initials=True) != inside:
            return inside
    return lines


def _opens_with_a_question(lines: list[str]) -> bool:
    """True if the first line is a question. Among plain names, "Tom Fox?" is a possible guest."""
    over_one_line = len(lines) == 2 and bool(_COMMA.search(lines[1]))
    return bool(_QUESTION.match(lines[0])) and (over_one_line or not lines[0].istitle())


def _may_be_a_title(lines: list[str]) -> bool:
    """True if the first line, which alone has no marker, could be the list's title.

    One word above bullets is more likely a name whose marker was left out of the selection.
    """
    return _alone_unmarked(lines) and (" " in lines[0] or _counts_from_one(lines[1]))


def _counts_from_one(line: str) -> bool:
    number = _NUMBER.match(line)
    return bool(number and number["sign"].lstrip("0") == "1")


def _alone_unmarked(lines: list[str]) -> bool:
    whole, rest = (_without_markers(each, initials=True) for each in (lines, lines[1:]))
    return whole == lines and rest != lines[1:]


def _one_line(line: str, *, initials: bool) -> list[str]:
    line = sheets.knowing(_INLINE_HEADING, str(sheets.OWN_TITLES)).sub("", line.strip("`"))
    if (opening := _INLINE_QUESTION.match(line)) and _COMMA.search(line):
        line = line if opening[0].istitle() else line[opening.end() :]
    names = [_tidy(name) for name in _split(_and_as_a_comma(line))]
    if len(names) > 1:
        names[-1] = _FLOURISH.sub("", _FULL_STOP.sub("", names[-1]))
    return _without_markers(names, initials=initials)


def _final_and(line: str) -> regex.Match[str] | None:
    return sheets.knowing(_FINAL_AND, str(_OWN_ANDS)).search(line)


def _and_as_a_comma(line: str) -> str:
    if "," in line and (word := _final_and(line)):
        last = line[word.end() :]
        if not _COMMA.search(last) and last.count('"') % 2 == 0:
            return f"{line[: word.start()]},{last}"
    return line


def _split(line: str) -> list[str]:
    items = (
        match["quoted"].replace('""', '"') if match["plain"] is None else match["plain"]
        for match in _ITEM.finditer(line)
    )
    return [name for item in items if (name := trim(item))]


def _tidy(line: str) -> str:
    """Strips e-mail addresses and stray commas. A lone address stays, so nobody goes missing."""
    return _STRAY_COMMAS.sub("", _EMAIL.sub("", line)) or _STRAY_COMMAS.sub("", line)


def _person(line: str) -> str:
    cells = [cell for cell in map(trim, _LEADING_MARKER.sub("", line).split("\t")) if cell]
    words = [cell for cell in cells if not _ROW_NUMBER.fullmatch(cell)] or cells
    return " ".join(map(_unquoted, words))


def _unquoted(cell: str) -> str:
    match = _WHOLLY_QUOTED.fullmatch(cell)
    return trim(match["quoted"].replace('""', '"')) if match else cell


def _unmarked(lines: list[str], *, initials: bool) -> list[str]:
    """Strips list markers from all the lines, or else from all but the first.

    Selecting a list often leaves out its first marker, or takes in a title above it.
    """
    whole = _without_markers(lines, initials=initials)
    return whole if whole != lines else [lines[0], *_without_markers(lines[1:], initials=initials)]


def _without_markers(lines: list[str], *, initials: bool) -> list[str]:
    # Markers can be stacked, as in "- [x] 1. Ida".
    for pattern in [_BULLET, _TICK_BOX, _NUMBER, _COUNTED, _TICK_BOX]:
        if initials and all(map(_INITIAL.match, lines)):
            break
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
