"""A finished contest's awards, read from its recorded turns and put into words."""

from contextlib import suppress
from dataclasses import replace
from statistics import fmean

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from contests import nights
from contests.awards import Award, Record, awards
from contests.plans import Plan
from contests.scoreboard import Honour, Scoreboard
from games.play.damage import DamagedError
from games.review.figures import figures_of

# For each kind: its title for the best of the contest, its title otherwise, and its figure.
WORDS = {
    "improved": (
        _("Most improved"),
        _("On the way up"),
        ngettext_lazy(
            "Up %(figure)s point on earlier tonight",
            "Up %(figure)s points on earlier tonight",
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
    "rotations": (
        _("Spin champion"),
        _("Spinner"),
        ngettext_lazy("%(figure)s spin", "%(figure)s spins", "count"),
    ),
    "seconds": (
        _("Staying power"),
        _("In the game"),
        ngettext_lazy("Played for %(figure)s second", "Played for %(figure)s seconds", "count"),
    ),
    "turns": (
        _("Good sport"),
        _("Good sport"),
        ngettext_lazy("Played %(figure)s turn", "Played %(figure)s turns", "count"),
    ),
}


def in_words(award: Award) -> Honour:
    superlative, plain, sentence = WORDS[award.kind]
    figure = {"count": award.figure, "figure": intcomma(award.figure)}
    return Honour(str(superlative if award.is_best else plain), sentence % figure)


def honoured(scoreboard: Scoreboard) -> Scoreboard:
    """The same, with an honour in the row of each player who has a counted turn."""
    if scoreboard.finished:
        given = awards(_records(scoreboard))
        scoreboard.standings = [
            replace(row, honour=in_words(given[row.entrant.name]))
            if row.entrant.name in given
            else row
            for row in scoreboard.standings
        ]
    return scoreboard


def _records(scoreboard: Scoreboard) -> dict[str, Record]:
    contest, records = scoreboard.contest, {}
    plan = Plan.like(contest, [entrant.name for entrant in scoreboard.entrants])
    earlier = nights.comparable_turns(contest.night, plan, before=contest)
    for row in scoreboard.standings:
        name, turns = row.entrant.name, scoreboard.counted_turns(row.entrant)
        if not turns:
            continue
        before = [turn.score or 0 for turn in earlier[name]]
        gain = int(fmean(turn.score or 0 for turn in turns) - fmean(before)) if before else 0
        # Nothing true can be said of a damaged record.
        with suppress(DamagedError):
            records[name] = Record([figures_of(t.session) for t in turns if t.session], gain)
    return records
