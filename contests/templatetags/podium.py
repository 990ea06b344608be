from collections.abc import Iterable, Sequence
from typing import Any

from django import template

from contests.models import Entrant, Person
from contests.people.badges import badge_classes
from contests.results.scoreboard import Standing
from contests.rules.table import TableRow

register = template.Library()

_PLACES = (1, 2, 3)


@register.inclusion_tag("contests/parts/podium.html")
def podium(rows: Iterable[Standing | TableRow[Person]]) -> dict[str, Any]:
    """Those who tied share a step, and a place that nobody has gets none."""
    ranked = [
        (row.rank, row.entrant.person if isinstance(row, Standing) else row.person) for row in rows
    ]
    steps = {place: [who for rank, who in ranked if rank == place] for place in _PLACES}
    return {"steps": [(place, people) for place, people in steps.items() if people]}


@register.filter
def winners_classes(winners: Sequence[Entrant | Person]) -> str:
    if len(winners) > len(_PLACES):
        return "is-tie is-crowd"
    return badge_classes(winners[0].badge) if len(winners) == 1 else "is-tie"
