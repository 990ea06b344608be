"""Founds, renames and hands over a club, and adds or removes a night. Call in a transaction."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from contests.bounds import LONGEST_TITLE, MOST_CLUBS_OF_AN_OWNER
from contests.clubs import matching, result_copies, seasons
from contests.models import Club, ClubNight, Night, RemovedNight
from games.models import User
from games.names import clean_name, key_of


def found(owner: User, name: str) -> Club:
    """Creates a club with its first season.

    If the owner has an empty club of that name, it is returned, so a form can be sent twice.
    """
    name = clean_name(name, LONGEST_TITLE)
    clubs = _locked_clubs_of(owner)
    for club in clubs:
        if key_of(club.name) == key_of(name):
            if not (club.nights.exists() or club.members.exists()):
                return club
            raise ValidationError(_("You already have a club called %(name)s.") % {"name": club})
    _require_room(clubs)
    club = owner.clubs.create(name=name)
    club.seasons.create(name=season_name(1))
    return club


def rename(club: Club, name: str) -> None:
    others = (each for each in _locked_clubs_of(club.owner) if each != club)
    if namesake := next((each for each in others if key_of(each.name) == key_of(name)), None):
        raise ValidationError(_("You already have a club called %(name)s.") % {"name": namesake})
    club.name = name
    club.save(update_fields=["name"])


def hand_over(club: Club, heir: User) -> None:
    """Makes another account the owner. Call under the club's lock."""
    clubs = _locked_clubs_of(heir)
    if any(key_of(each.name) == key_of(club.name) for each in clubs):
        cause = _("%(account)s already has a club called %(name)s. Rename this one first.")
        raise ValidationError(cause % {"account": heir, "name": club})
    _require_room(clubs)
    club.owner = heir
    club.save(update_fields=["owner"])


def _locked_clubs_of(owner: User) -> list[Club]:
    get_object_or_404(User.objects.select_for_update(no_key=True), pk=owner.pk)
    return list(owner.clubs.all())


def _require_room(clubs: list[Club]) -> None:
    if len(clubs) >= MOST_CLUBS_OF_AN_OWNER:
        cause = _("An account can own at most %(limit)d clubs.")
        raise ValidationError(cause % {"limit": MOST_CLUBS_OF_AN_OWNER})


def season_name(number: int) -> str:
    return _("Season %(number)d") % {"number": number}


def add_night(night: Night, club: Club) -> None:
    """Adds a night to a club, or puts a removed one back. Call inside `changing`.

    It joins the season in which it was last played.
    """
    require_no_club(night)
    if not Club.objects.filter(pk=club.pk).lock():
        raise Http404
    first, *later = club.seasons.all()
    begun = [each for each in later if not night.has_ended or each.begun_at <= night.played_at]
    season = [first, *begun][-1]
    if season == first and night.created_at < first.begun_at:
        first.begun_at = night.created_at
        first.save(update_fields=["begun_at"])
    ClubNight.objects.create(night=night, club=club, season=season)
    removal = club.removed_nights.filter(night=night).first()
    if removal:
        matching.redo_all(night, club, removal.matches)
    RemovedNight.objects.filter(night=night).delete()
    result_copies.rebuild_club_results(night)
    if removal and season.closed_at and season.closed_at < removal.removed_at:
        guests = [pk for pk, match in removal.matches.items() if match["was_guest"]]
        night.people.filter(pk__in=guests).update(was_guest=True)
    elif season.closed_at:
        seasons.note_guests(club, night.people.all())


def ensure_night(night: Night, club: Club) -> None:
    """Adds the night to the club unless it is in it already, as for its second contest."""
    if Club.objects.of_night(night) != club:
        add_night(night, club)


def require_no_club(night: Night) -> None:
    if holder := Club.objects.of_night(night):
        cause = _("This night is already kept by %(club)s, and a night has only one club.")
        raise ValidationError(cause % {"club": holder})


def remove(night: Night, club: Club) -> None:
    """Takes a night out of its club and restarts its retention period. Call inside `changing`."""
    club.removed_nights.create(night=night, matches=detach_night(night))


def detach_night(night: Night) -> dict[str, Any]:
    """Undoes `keep`, and returns which member each person was. Call inside `changing`."""
    ClubNight.objects.filter(night=night).delete()
    return matching.undo_all(night)
