"""What the room is told of a party's boosts and rounds."""

from decimal import Decimal

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from contests.models import Entrant
from contests.results.party import Bar, PartyResults, PlayedRound
from contests.wording import listed

# From here up a figure would only tell the room how far behind somebody is.
TURBO_FROM = 5


def boost_in_words(boost: Decimal | None) -> str:
    if not boost or boost == 1:
        return ""
    if boost >= TURBO_FROM:
        return _("Turbo boost")
    return _("Boost ×%(boost)s") % {"boost": floatformat(boost, -2)}  # noqa: RUF001


def bar_in_words(bar: Bar) -> str:
    made = _("You made it together: %(rows)d of %(target)d rows!")
    missed = _("Together you cleared %(rows)d of %(target)d rows.")
    return (made if bar.is_full else missed) % bar._asdict()


def recap(party: PartyResults, played: PlayedRound) -> str:
    """A sentence that says how a finished round came out."""
    if not played.terms.multiple:
        return bar_in_words(party.bar)
    if not (winners := [each.entrant for each in played.winners]):
        return ""
    words = ngettext("%(names)s won “%(round)s”.", "%(names)s won “%(round)s”.", len(winners))
    return words % {"round": played.title, "names": listed(winners)}


def wins_in_words(party: PartyResults, entrant: Entrant) -> str:
    won = [each.title for each in party.paying if any(r.entrant == entrant for r in each.winners)]
    return _("Won: %(rounds)s") % {"rounds": listed(won)} if won else ""
