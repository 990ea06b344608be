"""Where head starts come from: tonight's earlier scores, or the host's typing."""

import unicodedata
from collections.abc import Mapping, Sequence

import regex
from django.contrib.humanize.templatetags.humanize import intcomma
from django.core.exceptions import ValidationError
from django.utils.formats import get_format
from django.utils.translation import gettext as _

from contests.bounds import LARGEST_HEAD_START
from contests.models import Turn
from contests.people.names import stored_key, trim
from contests.results.night import NightResults, Terms
from contests.rules.head_starts import head_starts

_WHOLE_NUMBER = r"\+?\s*(\d{1,12}|\d{1,3}([ '\u2019]|\L<own>)\d{3}(?:\2\d{3}){0,2})"


def earlier_turns(
    results: NightResults | None, terms: Terms, names: Sequence[str]
) -> dict[str, list[Turn]]:
    """Each name's counted turns tonight on the same terms."""
    turns: dict[str, list[Turn]] = {stored_key(name): [] for name in names}
    for scoreboard in results.like(terms) if results else []:
        for entrant in scoreboard.entrants:
            if entrant.person.key in turns:
                turns[entrant.person.key] += scoreboard.counted_turns(entrant)
    return {name: turns[stored_key(name)] for name in names}


def evened_out(
    earlier: Mapping[str, Sequence[Turn]], given: Mapping[str, int] | None = None
) -> dict[str, int]:
    scores = {name: [turn.score or 0 for turn in turns] for name, turns in earlier.items()}
    return head_starts(scores, given)


def clean_head_start(typed: str) -> int:
    """A dot or a comma counts only in a language that groups by it: elsewhere 1.000 may mean 1."""
    plain = unicodedata.normalize("NFKC", trim(typed))
    number = regex.fullmatch(_WHOLE_NUMBER, plain, own=[get_format("THOUSAND_SEPARATOR")])
    points = int(regex.sub(r"\D", "", number[1])) if number else None
    if points is None or points > LARGEST_HEAD_START:
        cause = _("A head start is a whole number from 0 to %(most)s, and “%(typed).20s” is not.")
        raise ValidationError(cause % {"most": intcomma(LARGEST_HEAD_START), "typed": typed})
    return points
