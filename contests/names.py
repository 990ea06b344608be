"""Players' names, as people type and paste them."""

import unicodedata
from collections.abc import Iterable, Sequence

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

LONGEST = 24
# Room for 24 of the longest emoji, but not for a tower of combining marks.
MOST_CODE_POINTS = 300

_BLANK = r"\s\u200b\u200e\u200f\u2060\ufeff"
_EDGES = regex.compile(rf"^[{_BLANK}]+|(?<![{_BLANK}])[{_BLANK}]+$")
_VISIBLE = regex.compile(r"[^\s\p{Cc}\p{Cf}\p{M}\p{Default_Ignorable_Code_Point}\u2800]")
_UNPRINTABLE = regex.compile(r"[\p{Cc}\p{Cs}\u2028\u2029]")
# The tag characters stay, being all that tells some flags apart.
_UNSEEN = regex.compile(r"\s|(?![\U000e0020-\U000e007f])\p{Default_Ignorable_Code_Point}")
_SEPARATORS = r",;\t\r\n\v\f\x85\u2028\u2029\uff0c\uff1b\u3001\u060c"
_INDENT = rf"(?:(?![{_SEPARATORS}])[{_BLANK}])*+"
_LIST_MARKER = (
    rf"\d{{1,2}}[.)](?!\d)|\u2022|[-*\u2013\u2014](?=[\s{_SEPARATORS}]|$)"
    r'|-(?=["\p{L}\p{N}\p{So}])'
)
# A spreadsheet puts quotes around a cell that contains a separator.
_ITEM = regex.compile(
    rf"{_INDENT}(?:{_LIST_MARKER})?{_INDENT}"
    rf'(?:"(?P<quoted>(?:[^"\r\n]|"")*+)" *+(?=[{_SEPARATORS}]|$)|(?P<plain>[^{_SEPARATORS}]*))'
)


def _trim(text: str) -> str:
    return _EDGES.sub("", text)


def split_list(text: str) -> list[str]:
    items = (
        match["quoted"].replace('""', '"') if match["plain"] is None else match["plain"]
        for match in _ITEM.finditer(text)
    )
    return [name for item in items if (name := _trim(item))]


def entries(values: Sequence[str]) -> list[str]:
    """The names in a form's boxes. One filled box is a list; in several, a comma is a comma."""
    filled = [value for value in values if value.strip()]
    if len(filled) == 1:
        return split_list(filled[0])
    return [
        name
        for value in filled
        for name in (split_list(value) if "\n" in value.strip() else [value.strip()])
    ]


def clean_name(text: str) -> str:
    name = unicodedata.normalize("NFC", _trim(text))
    if _UNPRINTABLE.search(name):
        raise ValidationError(
            _("The name %(name)s contains a control character.") % {"name": f"{name!r:.60}"}
        )
    if not _VISIBLE.search(name):
        raise ValidationError(_("A name needs at least one character that can be seen."))
    if len(name) > MOST_CODE_POINTS or len(regex.findall(r"\X", name)) > LONGEST:
        shown = name if len(name) <= 60 else f"{name[:60]}…"
        raise ValidationError(
            _("“%(name)s” is too long: a name has at most %(limit)d characters.")
            % {"name": shown, "limit": LONGEST}
        )
    return name


def check_distinct(names: Iterable[str]) -> None:
    seen: dict[str, str] = {}
    for name in names:
        key = unicodedata.normalize("NFD", _UNSEEN.sub("", name)).casefold()
        if key in seen:
            raise ValidationError(
                _("“%(one)s” and “%(other)s” are too alike to tell apart. Add an initial to one.")
                % {"one": seen[key], "other": name}
            )
        seen[key] = name
