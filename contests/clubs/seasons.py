"""Closing one season and beginning the next. Call these under the club's lock."""

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from contests.models import Club, Night, Season


def current(club: Club) -> Season:
    return club.seasons.get(closed_at=None)


def begin_next(club: Club, name: str, nights_that_count: int) -> Season:
    """Gives the one that has been closed."""
    season = current(club)
    under_way = season.nights.filter(night__in=Night.objects.open())
    if under_way.filter(placings__isnull=False).exists():
        raise ValidationError(_("A night is under way. End it first, so that it counts."))
    if not season.nights.filter(placings__isnull=False).exists():
        cause = _("Nothing has been played in %(season)s yet, so it can simply be changed.")
        raise ValidationError(cause % {"season": season})
    season.closed_at = timezone.now()
    season.save(update_fields=["closed_at"])
    season.guests.set(club.members.filter(is_guest=True))
    under_way.update(season=club.seasons.create(name=name, nights_that_count=nights_that_count))
    return season
