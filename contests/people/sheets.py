"""Reads a list that was pasted from a spreadsheet: its people, and their teams if it has any."""

import csv
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

import regex
from django.utils.translation import pgettext_lazy

from contests.bounds import FEWEST_TEAMS, MOST_TEAMS
from games.names import key_of, trim

NAME_TITLE = (
    r"(?:(?:first|last|full|given|family|player'?s?|guest|student|pupil)[ _]?)?names?|surnames?"
    r"|players?|students?|pupils?|guests|participants?|\L<own>"
)
_NAME_HEADING = rf"(?i)\W*+(?:{NAME_TITLE}|first)(?: ?\(\d+\))?\W*+"
_TEAM_HEADING = r"(?i)\W*+(?:(?:team|group|house|side|department)s?(?:[ _]?name)?|\L<own>)\W*+"
# Translators: Every usual heading of a list of players, with commas between them.
OWN_TITLES = pgettext_lazy("above a pasted list", "name, players")
# Translators: Every usual heading of a column of teams, with commas between them.
_OWN_TEAM_TITLES = pgettext_lazy("above a pasted column", "team, group")
# A sheet's title and notes may stand above its headings.
_MOST_LINES_ABOVE = 3


class Sheet(NamedTuple):
    names: list[str]
    teams: dict[str, str]
    """Each player's team, by the player's name. Empty unless there are two teams or more."""
    has_headings: bool


@cache
def knowing(pattern: str, words: str) -> regex.Pattern[str]:
    """Compiles a pattern with `words` as its list `own`, with and without their accents.

    The words are the current language's, which match as well as the pattern's English ones.
    """
    apart = unicodedata.normalize("NFD", words)
    spellings = ",".join([words, apart, regex.sub(r"\p{M}", "", apart)])
    return regex.compile(pattern, own=[word.strip() for word in spellings.split(",")])


def heads_names(cell: str) -> bool:
    return bool(knowing(_NAME_HEADING, str(OWN_TITLES)).fullmatch(cell))


def read(written: Sequence[str]) -> Sheet | None:
    """Reads the lines as a spreadsheet, or gives None if they are not one.

    They are one if a heading marks the column of names, or the last column repeats a few words.
    """
    # The space stands for a line break inside a quoted cell.
    lines = [f"{line} " for line in written if trim(line)]
    for separator in "\t;,":
        cells = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        rows = [row for each in cells if any(row := [*map(trim, each)])]
        if sheet := _under_headings(rows) or _without_headings(rows):
            return sheet
    return None


def _under_headings(rows: list[list[str]]) -> Sheet | None:
    heads_teams = knowing(_TEAM_HEADING, str(_OWN_TEAM_TITLES)).fullmatch
    for above, headings in enumerate(rows[: _MOST_LINES_ABOVE + 1]):
        width, below = len(headings), rows[above + 1 :]
        if width < 2 or width not in map(len, below) or max(map(len, below)) > width:
            continue
        columns = list(zip(*(row + [""] * (width - len(row)) for row in below), strict=True))
        of_teams = [n for n, cell in enumerate(headings) if heads_teams(cell)]
        of_names = [n for n, cell in enumerate(headings) if heads_names(cell)]
        if of_teams and not of_names and heads_teams(headings[-1]):
            of_names = [width - 2]
        if of_names:
            others = [each for n, each in enumerate(columns) if n > of_names[-1]]
            teams = columns[of_teams[0]] if of_teams else next(filter(_repeats, others[:1]), ())
            return _sheet(_joined(columns[n] for n in of_names), teams, True)
    return None


def _without_headings(rows: list[list[str]]) -> Sheet | None:
    columns = list(zip_longest(*rows, fillvalue=""))
    if len(columns) > 2:
        # A selection often takes in the rows' numbers, e-mail addresses or an empty column.
        columns = [each for each in columns if _has_words(each) and "@" not in each[0]]
    if len(columns) not in {2, 3}:
        return None
    *of_names, teams = columns
    names = _joined(of_names)
    # Too many teams are still teams, so that they are refused and not joined to the names.
    return _sheet(names, teams, False) if all(names) and _repeats(teams, len(rows)) else None


def _joined(columns: Iterable[Sequence[str]]) -> list[str]:
    """Whole names, from a column of them, or from one of first names and one of surnames."""
    return [" ".join(filter(None, parts)) for parts in zip(*columns, strict=True)]


def _has_words(column: Sequence[str]) -> bool:
    return not all(cell.isdigit() for cell in column if cell)


def _repeats(column: Sequence[str], most: int = MOST_TEAMS) -> bool:
    """True if a column looks like teams: a few words, each at least twice on average.

    Numbers do not count, since they may be ages or years.
    """
    words = [key_of(cell) for cell in column if cell]
    return FEWEST_TEAMS <= len(set(words)) <= min(most, len(words) // 2) and _has_words(words)


def _sheet(names: Sequence[str], teams: Sequence[str], has_headings: bool) -> Sheet:
    by_name = {name: team for name, team in zip(names, teams, strict=False) if name and team}
    are_teams = len(set(map(key_of, by_name.values()))) >= FEWEST_TEAMS
    return Sheet([name for name in names if name], by_name if are_teams else {}, has_headings)
