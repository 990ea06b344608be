"""How a CSV file is written: one way for programs, and another for its reader's spreadsheet."""

import re
from collections.abc import Callable
from typing import NamedTuple

from django.conf import settings
from django.conf.locale import LANG_INFO
from django.http import HttpRequest
from django.utils.formats import get_format

from games.web import regions

_FORMULA = r"(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])"
# Where the list separator is a semicolon, one starts a new cell even between quotes.
_FORMULA_STARTS = re.compile(rf"(?:^|(?<=[;\t\r\n])){_FORMULA}")
_FORMULA_AFTER_A_SEPARATOR = re.compile(rf"(?<=[,;\t\r\n]){_FORMULA}")
# Numbers, dates and times all have a digit. Formulas and errors begin with a sign.
_MAY_BE_MISREAD = re.compile(r"^\W|[\d,;\"\t\r\n]")
_TRUTH_VALUES = re.compile(r"(?i)true|false|wahr|falsch|verdadero|falso|vrai|faux")


class Style(NamedTuple):
    separator: str
    as_text: Callable[[str], str]


def _with_apostrophes(text: str) -> str:
    return _FORMULA_STARTS.sub("'", text)


def _as_a_constant(text: str) -> str:
    """Writes text that a spreadsheet might misread as a formula for that text, such as ="007".

    A spreadsheet would show a leading apostrophe, and plain quotes would not stop it converting.
    """
    if not (_MAY_BE_MISREAD.search(text) or _TRUTH_VALUES.fullmatch(text)):
        return text
    # Joined from parts, so that a spreadsheet that splits at the other separator finds no formula.
    parts = (part.replace('"', '""') for part in _FORMULA_AFTER_A_SEPARATOR.split(text))
    return "=" + "&".join(f'"{part}"' for part in parts)


def _list_separator(request: HttpRequest) -> str:
    """The separator that the reader's spreadsheet expects, guessed from the browser's languages.

    It depends on the computer's region, which the page's language does not tell.
    """
    locales = map(regions.locale_for, regions.browsers_tags(request))
    known = (each for each in locales if regions.language_in(each) in LANG_INFO)
    locale = next(known, settings.LANGUAGE_CODE)
    return ";" if locale == regions.SWISS or get_format("DECIMAL_SEPARATOR", locale) == "," else ","


def for_a_spreadsheet(request: HttpRequest) -> Style:
    return Style(_list_separator(request), _as_a_constant)


def asked_for(request: HttpRequest) -> Style:
    if request.GET.get("for") == "spreadsheet":
        return for_a_spreadsheet(request)
    return Style(",", _with_apostrophes)
