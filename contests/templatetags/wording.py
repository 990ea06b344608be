from datetime import datetime, timedelta

from django import template

from contests.results.party_words import bar_in_words, boost_in_words
from contests.wording import listed, named_or_counted
from games.infrastructure import wall_clock

register = template.Library()
register.filter(bar_in_words)
register.filter(boost_in_words)
register.filter(listed)
register.filter(named_or_counted)


@register.filter
def milliseconds_until(moment: datetime) -> str:
    """For a script to count down from, since a device's own clock may be wrong."""
    return str(max(0, (moment - wall_clock.now()) // timedelta(milliseconds=1)))
