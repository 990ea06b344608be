"""Closing one season and beginning the next. Call these inside `changing_club`."""

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from contests.models import Club, Night, Person, Season
from contests.people.directory import MemberDirectory


def current(club: Club) -> Season:
    return club.seasons.get(closed_at=None)


def begin_next(club: Club, name: str, nights_that_count: int) -> Season:
    """Closes the current season and begins another. Returns the closed one."""
    season = current(club)
    under_way = season.nights.filter(night__in=Night.objects.open())
    if under_way.filter(placings__isnull=False).exists():
        raise ValidationError(_("A night is under way. End it first, so that it counts."))
    if not season.nights.filter(placings__isnull=False).exists():
        cause = _("Nothing has been played in %(season)s yet, so it can simply be changed.")
        raise ValidationError(cause % {"season": season})
    season.closed_at = timezone.now()
    season.save(update_fields=["closed_at"])
    under_way.update(season=club.seasons.create(name=name, nights_that_count=nights_that_count))
    note_guests(club, Person.objects.filter(night__in_club__season=season))
    return season


def can_be_taken_back(club: Club) -> bool:
    """True if the season under way is not the first, and has had no contest."""
    season = current(club)
    is_empty = not season.nights.filter(night__contests__isnull=False).exists()
    return is_empty and club.seasons.exclude(pk=season.pk).exists()


def take_back(club: Club) -> Season:
    """Deletes the season under way, and gives the one before it, which is open again."""
    if not can_be_taken_back(club):
        raise ValidationError(_("Only a new season with no night in it can be taken back."))
    *_earlier, before, season = club.seasons.all()
    season.nights.update(season=before)
    season.delete()
    before.closed_at = None
    before.save(update_fields=["closed_at"])
    Person.objects.filter(night__in_club__season=before).update(was_guest=False)
    return before


def note_guests(club: Club, people: QuerySet[Person]) -> None:
    """Marks which of these people are guests now, so later changes cannot alter a closed season."""
    directory = MemberDirectory(club)
    ids = [
        pk
        for guest in club.members.filter(is_guest=True, merged_into=None)
        for pk in directory.ids_of(guest)
    ]
    people.filter(member__in=ids).update(was_guest=True)
