"""What the set-up page says about a contest before it is started."""

from dataclasses import dataclass
from statistics import fmean

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from contests.bounds import FEWEST_PLAYERS, MOST_PLAYERS
from contests.models import Night, Turn
from contests.people.names import stored_key
from contests.results.night import NightResults
from contests.rules import heats
from contests.setup.head_starts import earlier_turns, evened_out
from contests.setup.plans import Plan
from contests.wording import listed

# Guesses for a mixed room, until the night has turns of its own to go by.
SECONDS_A_PIECE = 4
SECONDS_WITHOUT_A_LIMIT = 300
SECONDS_TO_HAND_OVER = 20


@dataclass(frozen=True)
class Forecast:
    """Sentences, each empty if there is nothing to say."""

    length: str = ""
    heats: str = ""
    even_out: str = ""


def forecast(night: Night | None, plan: Plan) -> Forecast:
    earlier = earlier_turns(NightResults.of(night) if night else None, plan, plan.names)
    groups = heats.split(plan.names) if len(plan.names) > MOST_PLAYERS else []
    players = len(plan.names) + len(groups) * heats.FINALISTS_FROM_A_HEAT
    turns = _turns_in_a_row(night, groups or [list(plan.names)]) if plan.together else players
    return Forecast(
        _length(plan, turns, earlier) if players >= FEWEST_PLAYERS else "",
        _heats(groups) if groups else "",
        _even_out(groups or [list(plan.names)], earlier) if plan.even_out else "",
    )


def _turns_in_a_row(night: Night | None, groups: list[list[str]]) -> int:
    """In each contest those with a seat take the time of one turn, and the others of one each."""
    seated = {person.key for person in night.people.exclude(seat="")} if night else set()
    without = [sum(stored_key(name) not in seated for name in group) for group in groups]
    final = 0 if len(groups) == 1 else 1 if seated else len(groups) * heats.FINALISTS_FROM_A_HEAT
    return final + sum(min(n + 1, len(group)) for n, group in zip(without, groups, strict=True))


def _length(plan: Plan, in_a_row: int, earlier: dict[str, list[Turn]]) -> str:
    lasted = [t.session.duration / 1000 for turns in earlier.values() for t in turns if t.session]
    limits = [(plan.turn_minutes or 0) * 60, (plan.turn_pieces or 0) * SECONDS_A_PIECE]
    if lasted:
        seconds = fmean(lasted)
    elif plan.turn_pieces:
        seconds = min(filter(None, limits))
    else:
        seconds = min(filter(None, [*limits, SECONDS_WITHOUT_A_LIMIT]))
    minutes = max(1, round(in_a_row * plan.rounds * (seconds + SECONDS_TO_HAND_OVER) / 60))
    if any(limits):
        words = ngettext("About %(minutes)d minute.", "About %(minutes)d minutes.", minutes)
    else:
        words = ngettext(
            "About %(minutes)d minute, or far longer with a strong player.",
            "About %(minutes)d minutes, or far longer with a strong player.",
            minutes,
        )
    return words % {"minutes": minutes}


def _heats(groups: list[list[str]]) -> str:
    words = ngettext(
        "That is more than one contest takes. They can play %(count)d heat (%(sizes)s), "
        "and then a final for its top two.",
        "That is more than one contest takes. They can play %(count)d heats (%(sizes)s), "
        "and then a final for the top two of each.",
        len(groups),
    )
    return words % {"count": len(groups), "sizes": " + ".join(str(len(group)) for group in groups)}


def _even_out(groups: list[list[str]], earlier: dict[str, list[Turn]]) -> str:
    if not earlier:
        return _("Even out gives head starts to those who scored less earlier tonight.")
    if sum(map(bool, earlier.values())) < FEWEST_PLAYERS:
        return _(
            "No head starts yet: Even out goes by tonight's scores with these same settings. "
            "Play once, and the next contest will have them."
        )
    given = [
        f"{name} +{intcomma(points)}"
        for group in groups
        for name, points in evened_out({name: earlier[name] for name in group}).items()
        if points
    ]
    if not given:
        return _("These players have been level tonight, so Even out gives no head starts.")
    return _("Even out will give these head starts: %(list)s.") % {"list": listed(given)}
