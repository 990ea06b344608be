"""Reads a head start as the host has typed it."""

import unicodedata

import regex
from django.contrib.humanize.templatetags.humanize import intcomma
from django.core.exceptions import ValidationError
from django.utils.formats import get_format
from django.utils.translation import gettext as _

from contests.bounds import LARGEST_HEAD_START
from contests.people.names import trim

_WHOLE_NUMBER = r"\+?\s*(\d{1,12}|\d{1,3}([ '\u2019]|\L<own>)\d{3}(?:\2\d{3}){0,2})"


def clean_head_start(typed: str, also_in: str = "") -> int:
    """A dot or a comma counts only in a language that groups by it: elsewhere 1.000 may mean 1."""
    own = [get_format("THOUSAND_SEPARATOR", language) for language in [None, also_in or None]]
    plain = unicodedata.normalize("NFKC", trim(typed))
    number = regex.fullmatch(_WHOLE_NUMBER, plain, own=own)
    points = int(regex.sub(r"\D", "", number[1])) if number else None
    if points is None or points > LARGEST_HEAD_START:
        cause = _("A head start is a whole number from 0 to %(most)s, and “%(typed).20s” is not.")
        raise ValidationError(cause % {"most": intcomma(LARGEST_HEAD_START), "typed": typed})
    return points
