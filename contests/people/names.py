"""What makes a name, and when two are the same person's."""

import unicodedata
from collections.abc import Iterable
from hashlib import sha256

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


def trim(text: str) -> str:
    return _EDGES.sub("", text)


def clean_name(text: str, longest: int = LONGEST) -> str:
    name = unicodedata.normalize("NFC", trim(text))
    if _UNPRINTABLE.search(name):
        raise ValidationError(
            _("The name %(name)s contains a control character.") % {"name": f"{name!r:.60}"}
        )
    if not _VISIBLE.search(name):
        raise ValidationError(_("A name needs at least one character that can be seen."))
    if len(name) > MOST_CODE_POINTS or len(regex.findall(r"\X", name)) > longest:
        shown = name if len(name) <= 60 else f"{name[:60]}…"
        raise ValidationError(
            _("“%(name)s” is too long: a name has at most %(limit)d characters.")
            % {"name": shown, "limit": longest}
        )
    return name


def key_of(name: str) -> str:
    """What spellings that differ only in case or spacing have in common."""
    return unicodedata.normalize("NFD", _UNSEEN.sub("", name)).casefold()


def stored_key(name: str) -> str:
    """Hashed, because a name of emoji can be longer than PostgreSQL will index."""
    return sha256(key_of(name).encode()).hexdigest()


def check_distinct(names: Iterable[str]) -> None:
    seen: dict[str, str] = {}
    for name in names:
        key = key_of(name)
        if key in seen:
            raise ValidationError(
                _("“%(one)s” and “%(other)s” are too alike to tell apart. Add an initial to one.")
                % {"one": seen[key], "other": name}
            )
        seen[key] = name
