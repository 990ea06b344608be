"""Deals a party: its challenges, the length of its rounds, and the target of the first."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from contests.models import Night
from contests.results.night import NightResults
from contests.rules import party
from contests.setup.plans import Plan
from games.models.rules import new_seed

TOO_MANY_FOR_A_PARTY = _(
    "Taking turns, a party holds %(most)d players. Play on phones, or choose another kind."
)


def party_fields(night: Night, plan: Plan) -> dict[str, Any]:
    """The fields that a party's contest needs beyond its plan's settings."""
    earlier = [each for each in NightResults.of(night).everything if each.party]
    seen = [
        each.contest.challenges[n - 1] for each in earlier if each.party for n in each.party.begun
    ]
    seated = night.people.exclude(seat="").values_list("key", flat=True)
    seconds = party.round_seconds(plan.turns_in_a_row(plan.names, set(seated)))
    paces = {
        result.entrant.name: result.rows * 60_000 / (first.terms.time_limit or 1)
        for each in earlier
        if each.party
        for first in each.party.rounds[:1]
        for result in first.results
        if result.figure and not first.terms.multiple
    }
    return {
        "rounds": party.ROUNDS,
        "challenges": party.deal(new_seed(), seen),
        "round_seconds": seconds,
        "rows_a_head": party.rows_a_head(seconds, [paces.get(name) for name in plan.names]),
    }
