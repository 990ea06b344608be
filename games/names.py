"""Cleans and checks players' names, and tells when two look too alike."""

import unicodedata
from collections.abc import Container, Iterable
from hashlib import sha256
from itertools import count

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

LONGEST = 24
# Room for 24 of the longest emoji, but not for a tower of combining marks.
MOST_CODE_POINTS = 300

# These draw nothing, though Unicode does not count them as spaces or as ignorable.
_EMPTY = r"\u2800\ufffc\U0001d159\U00013441\U00013442"
_BLANK = rf"\s\u200b\u200e\u200f\u2060\ufeff{_EMPTY}"
_INVISIBLE = rf"\s\p{{Cf}}\p{{Default_Ignorable_Code_Point}}{_EMPTY}"
_EDGES = regex.compile(rf"^[{_BLANK}]+|(?<![{_BLANK}])[{_BLANK}]+$")
_VISIBLE = regex.compile(rf"[^\p{{Cc}}\p{{M}}{_INVISIBLE}]")
_UNPRINTABLE = regex.compile(r"[\p{Cc}\p{Cs}\u2028\u2029]")
# Phones wrap these round a name that is copied, and they can show one name as another.
_REORDERING = regex.compile(r"\p{Bidi_Control}")
# Invisible tags are all that tells the flags of England, Scotland and Wales apart.
_FLAGS = "|".join(
    "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in f"gb{nation}\x7f")
    for nation in ["eng", "sct", "wls"]
)
_UNSEEN = regex.compile(rf"({_FLAGS})|[{_INVISIBLE}]")
# Cyrillic and Greek letters whose capitals, or which themselves, are drawn as Latin ones.
_AS_LATIN = str.maketrans(
    "авекмнорстухѕіјһԛԝαβεζηικμνορτυχ",
    "abekmhopctyxsijhqwabezhikmnoptyx",
)


def trim(text: str) -> str:
    return _EDGES.sub("", text)


def clean_name(text: str, longest: int = LONGEST) -> str:
    name = unicodedata.normalize("NFC", trim(_REORDERING.sub("", text)))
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
    """A key that is equal for names that look alike, or differ only in case or spacing.

    A change here needs a migration that stores the keys again, as `0019_look_alike_names` does.
    """
    plain = unicodedata.normalize("NFKD", name).casefold()
    seen = _UNSEEN.sub(lambda found: found[1] or "", plain)
    return unicodedata.normalize("NFKD", seen).translate(_AS_LATIN)


def stored_key(name: str) -> str:
    """The hash of `key_of`, stored since a name of emoji can be too long for PostgreSQL's index."""
    return sha256(key_of(name).encode()).hexdigest()


def free_name(name: str, taken_keys: Container[str]) -> str:
    """The name, with a number if it is taken: a second Sam is Sam 2."""
    names = (f"{name[: LONGEST - 4]} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if stored_key(each) not in taken_keys)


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
