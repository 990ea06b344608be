from collections.abc import Mapping

from django import template
from django.utils.html import format_html

from contests.models import Person
from contests.results.scoreboard import FinalWell

register = template.Library()


@register.filter
def well_of(wells: Mapping[Person, FinalWell] | None, person: Person) -> FinalWell | None:
    return wells.get(person) if wells else None


@register.filter
def well_attributes(well: FinalWell | None) -> str:
    """For a table's row, from which results/picture.js draws it."""
    if not well:
        return ""
    return format_html(' data-well="{}" data-well-look="{}"', " ".join(well.rows), well.look)
