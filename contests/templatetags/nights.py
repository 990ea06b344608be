"""Tags and filters for the pages of a night: badges, podiums, final wells and wording."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from contests.models import Person
from contests.people.badges import badge_classes
from contests.results.party_words import bar_in_words, boost_in_words
from contests.results.scoreboard import FinalWell, Standing
from contests.rules.table import TableRow
from contests.wording import listed, named_or_counted
from games.infrastructure import wall_clock

register = template.Library()
register.filter(badge_classes)
register.filter(bar_in_words)
register.filter(boost_in_words)
register.filter(listed)
register.filter(named_or_counted)

_PLACES = (1, 2, 3)


@register.inclusion_tag("contests/parts/podium.html")
def podium(rows: Iterable[Standing | TableRow[Person]]) -> dict[str, Any]:
    """The podium's steps. Tied players share one, and a place that nobody has gets none."""
    ranked = [
        (row.rank, row.entrant.person if isinstance(row, Standing) else row.person) for row in rows
    ]
    steps = {place: [who for rank, who in ranked if rank == place] for place in _PLACES}
    return {"steps": [(place, people) for place, people in steps.items() if people]}


@register.filter
def winners_classes(winners: Sequence[Person]) -> str:
    if len(winners) > len(_PLACES):
        return "is-tie is-crowd"
    return badge_classes(winners[0].worn_badge) if len(winners) == 1 else "is-tie"


@register.simple_tag
def badge(number: int) -> SafeString:
    return format_html('<span class="badge {}"></span>', badge_classes(number))


@register.filter
def well_of(wells: Mapping[Person, FinalWell] | None, person: Person) -> FinalWell | None:
    return wells.get(person) if wells else None


@register.filter
def well_attributes(well: FinalWell | None) -> str:
    """The data attributes of a table's row from which results/picture.js draws its final well."""
    if not well:
        return ""
    return format_html(' data-well="{}" data-well-look="{}"', " ".join(well.rows), well.look)


@register.filter
def milliseconds_until(moment: datetime) -> str:
    """The time left, for a script to count down from, since a device's clock may be wrong."""
    return str(max(0, (moment - wall_clock.now()) // timedelta(milliseconds=1)))
