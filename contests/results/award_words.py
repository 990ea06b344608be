"""Awards, put into words."""

from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from contests.results.awards import KIND_WORD, Award, Record

# For each kind: its title for the best of the contest, its title otherwise, and its figure.
WORDS = {
    "improved": (
        _("Most improved"),
        _("On the way up"),
        ngettext_lazy(
            "Up %(figure)s point, from %(before)s to %(after)s",
            "Up %(figure)s points, from %(before)s to %(after)s",
            "count",
        ),
    ),
    "quads": (
        _("Quad champion"),
        _("Four at once"),
        ngettext_lazy(
            "%(figure)s clear of four rows",
            "%(figure)s clears of four rows",
            "count",
        ),
    ),
    "escape": (
        _("Narrowest escape"),
        _("Great escape"),
        ngettext_lazy(
            "Came back from a stack %(figure)s row high",
            "Came back from a stack %(figure)s rows high",
            "count",
        ),
    ),
    "combo": (
        _("Longest combo"),
        _("On a roll"),
        ngettext_lazy(
            "%(figure)s clearing piece in a row", "%(figure)s clearing pieces in a row", "count"
        ),
    ),
    "rows": (
        _("Most rows"),
        _("Row clearer"),
        ngettext_lazy("Cleared %(figure)s row", "Cleared %(figure)s rows", "count"),
    ),
    "pace": (
        _("Fastest hands"),
        _("In the rhythm"),
        ngettext_lazy("%(figure)s piece a minute", "%(figure)s pieces a minute", "count"),
    ),
    "clear": (
        _("Biggest clear"),
        _("Big moment"),
        ngettext_lazy(
            "%(figure)s point from one piece", "%(figure)s points from one piece", "count"
        ),
    ),
    "tidy": (
        _("Neatest builder"),
        _("Neat builder"),
        ngettext_lazy(
            "%(figure)s piece in a row without a gap",
            "%(figure)s pieces in a row without a gap",
            "count",
        ),
    ),
    "start": (
        _("Quickest start"),
        _("Off the mark"),
        ngettext_lazy(
            "First row within %(figure)s second", "First row within %(figure)s seconds", "count"
        ),
    ),
    "drops": (
        _("Top dropper"),
        _("Bold dropper"),
        ngettext_lazy(
            "%(figure)s point from dropping pieces",
            "%(figure)s points from dropping pieces",
            "count",
        ),
    ),
    "pieces": (
        _("Busiest builder"),
        _("Builder"),
        ngettext_lazy("Placed %(figure)s piece", "Placed %(figure)s pieces", "count"),
    ),
}
# Each has to suit anyone, the winner too, and stay true after a very short turn.
KIND_WORDS = [
    (_("Good sport"), _("Had a go, with everyone watching")),
    (_("Brave heart"), _("Faced whatever came down")),
    (_("Good company"), _("It is more fun with you here")),
    (_("Free spirit"), _("Played in a style all their own")),
    (_("One to watch"), _("The best is still to come")),
    (_("Team spirit"), _("It would not be the same without you")),
    (_("Block artist"), _("Built something one of a kind")),
    (_("Up for it"), _("Took on the challenge")),
    (_("Round of applause"), _("This one is for you")),
    (_("Explorer"), _("Every turn shows something new")),
    (_("Fighting spirit"), _("Stood up to the falling pieces")),
    (_("High five"), _("Thanks for joining in")),
]


class AwardText(NamedTuple):
    title: str
    text: str


def in_words(award: Award, record: Record) -> AwardText:
    if award.kind == KIND_WORD:
        return AwardText(*map(str, KIND_WORDS[award.figure]))
    superlative, plain, sentence = WORDS[award.kind]
    numbers = {"figure": award.figure, "before": record.played_before or 0, "after": record.played}
    values = {name: intcomma(number) for name, number in numbers.items()}
    title = superlative if award.is_best else plain
    return AwardText(str(title), sentence % {"count": award.figure, **values})
