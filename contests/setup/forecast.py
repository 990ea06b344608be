"""What the set-up page says about a contest before it is started."""

from dataclasses import dataclass, replace
from statistics import fmean

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from contests.bounds import FEWEST_PLAYERS, MOST_PLAYERS, SECONDS_TO_HAND_OVER, WARM_UP_PIECES
from contests.models import Club, Night
from contests.results.night import NightResults
from contests.results.pars import Pars
from contests.rules import heats, party
from contests.rules.warm_up import MINUTES_WITHOUT_A_LIMIT
from contests.setup.dealing import TOO_MANY_FOR_A_PARTY
from contests.setup.forms import kinds
from contests.setup.plans import Plan
from contests.wording import listed

# A guess for a mixed room, until the night has turns of its own to go by.
SECONDS_A_PIECE = 4


@dataclass(frozen=True)
class Forecast:
    """The set-up page's sentences about a plan, each empty if there is nothing to say."""

    length: str = ""
    heats: str = ""
    even_out: str = ""
    kinds: tuple[str, ...] = ()
    """The expected length of each kind of contest, for its card."""


def forecast(night: Night | None, plan: Plan) -> Forecast:
    club = Club.objects.of_night(night) or plan.club
    results = NightResults.of(night) if night else None
    phones = night.people.exclude(seat="") if night and plan.together else []
    seated = {person.key for person in phones}
    in_heats = plan.needs_heats
    groups = heats.split(plan.names) if in_heats else [list(plan.names)]
    plans = [plan, *(replace(plan, **each.values) for each in kinds(in_lobby=plan.on_phones))]
    pars = [Pars(results, each, plan.names, club) for each in plans]
    sentences = Forecast(
        heats=_heats(plan, groups) if in_heats else "",
        even_out=_even_out(plan, pars[0], groups) if plan.even_out and not plan.party else "",
    )
    if len(plan.names) < FEWEST_PLAYERS:
        return sentences
    minutes = [_minutes(*each, groups, seated) for each in zip(plans, pars, strict=True)]
    cards = tuple(map(_on_a_card, plans[1:], minutes[1:]))
    return replace(sentences, length=_length(plan, minutes[0]), kinds=cards)


def _in_a_row(plan: Plan, groups: list[list[str]], seated: set[str]) -> int:
    return sum(plan.turns_in_a_row(group, seated) for group in groups)


def _minutes(plan: Plan, pars: Pars, groups: list[list[str]], seated: set[str]) -> int:
    if plan.party:
        waves = plan.turns_in_a_row(plan.names, seated)
        a_turn = party.round_seconds(waves) + SECONDS_TO_HAND_OVER
        return round(party.ROUNDS * waves * a_turn / 60)
    finalists = len(groups) * heats.FINALISTS_FROM_A_HEAT if len(groups) > 1 else 0
    turns = _in_a_row(plan, groups, seated) + (min(1, finalists) if seated else finalists)
    newcomers = [[name for name in group if plan.warm_up and name not in pars] for group in groups]
    earlier = (turn.session for each in pars.turns.values() for turn in each)
    lasted = [session.duration / 1000 for session in earlier if session]
    limits = [(plan.turn_minutes or 0) * 60, (plan.turn_pieces or 0) * SECONDS_A_PIECE]
    if lasted:
        seconds = fmean(lasted)
    elif plan.turn_pieces:
        seconds = min(filter(None, limits))
    else:
        seconds = min(filter(None, [*limits, MINUTES_WITHOUT_A_LIMIT * 60]))
    playing = turns * plan.rounds * (seconds + SECONDS_TO_HAND_OVER)
    a_warm_up = WARM_UP_PIECES * SECONDS_A_PIECE + SECONDS_TO_HAND_OVER
    return max(1, round((playing + _in_a_row(plan, newcomers, seated) * a_warm_up) / 60))


def _length(plan: Plan, minutes: int) -> str:
    if plan.has_a_limit:
        words = ngettext("About %(minutes)d minute.", "About %(minutes)d minutes.", minutes)
    else:
        words = ngettext(
            "About %(minutes)d minute, or far longer with a strong player.",
            "About %(minutes)d minutes, or far longer with a strong player.",
            minutes,
        )
    return words % {"minutes": minutes}


def _on_a_card(plan: Plan, minutes: int) -> str:
    words = _("About %(minutes)d min") if plan.has_a_limit else _("%(minutes)d min or more")
    return words % {"minutes": minutes}


def _heats(plan: Plan, groups: list[list[str]]) -> str:
    if plan.party:
        return TOO_MANY_FOR_A_PARTY % {"most": MOST_PLAYERS}
    words = ngettext(
        "That is more than one contest takes. They can play %(count)d heat (%(sizes)s), "
        "and then a final for its top two.",
        "That is more than one contest takes. They can play %(count)d heats (%(sizes)s), "
        "and then a final for the top two of each.",
        len(groups),
    )
    return words % {"count": len(groups), "sizes": " + ".join(str(len(group)) for group in groups)}


def _even_out(plan: Plan, pars: Pars, groups: list[list[str]]) -> str:
    newcomers = [name for name in plan.names if name not in pars]
    if plan.warm_up and len(newcomers) == len(plan.names):
        return _("Everyone plays a short warm-up first, and the head starts come from that.")
    if plan.warm_up and newcomers:
        words = ngettext(
            "%(names)s plays a short warm-up first, and then the head starts are worked out.",
            "%(names)s play a short warm-up first, and then the head starts are worked out.",
            len(newcomers),
        )
        return words % {"names": listed(newcomers)}
    if not plan.names:
        return _("Even out gives head starts to those who have scored less so far.")
    if len(plan.names) - len(newcomers) < FEWEST_PLAYERS:
        return _(
            "No head starts yet: Even out goes by earlier scores with these same settings. "
            "Play once, and the next contest will have them."
        )
    given = [
        f"{name} +{intcomma(points)}"
        for group in groups
        for name, points in pars.head_starts(group).items()
        if points
    ]
    if not given:
        return _("These players have been level so far, so Even out gives no head starts.")
    return _("Even out will give these head starts: %(list)s.") % {"list": listed(given)}
