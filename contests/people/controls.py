"""A person's controls and language. They are the night's, so they go wherever hosting goes."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404

from contests.models import Club, Member, Night, Person
from contests.models.habits import HABITS
from contests.people import regulars
from contests.people.roll import Roll
from games.models import Player
from games.web import preferences


def borrow_from(host: Player | None, night: Night) -> None:
    """The night follows its first host's settings. A later host's would change everyone's game."""
    lent = preferences.lent_by(host)
    if lent != night.lent_preferences and not (night.host_changes and night.lent_preferences):
        night.lent_preferences = lent
        night.save(update_fields=["lent_preferences"])


def preferences_of(person: Person, night: Night) -> dict[str, Any]:
    chosen: dict[str, Any] = night.lent_preferences | person.preferences
    return preferences.preferences_of(None) | chosen


def change_preferences(person: Person, changes: dict[str, Any]) -> None:
    with _editing(person):
        person.preferences = preferences.changed(person.preferences, changes)


def set_language(person: Person, language: str) -> None:
    with _editing(person):
        person.language = language


def note_played(person: Person, game: str) -> None:
    if game not in person.games_played:
        with _editing(person):
            person.games_played = sorted({*person.games_played, game})


def _teach_member(member: Member, person: Person) -> None:
    """What they chose tonight outranks what the club knew of them."""
    newest = Member(preferences=person.preferences, language=person.language)
    newest.games_played = person.games_played
    newest.learn_from(member)
    Member.objects.filter(pk=member.pk).update(**{name: getattr(newest, name) for name in HABITS})


@contextmanager
def _editing(person: Person) -> Iterator[None]:
    """Takes the locks that a rename or a match does, since those save the same rows."""
    with transaction.atomic():
        night = get_object_or_404(Night.objects.select_for_update(), pk=person.night_id)
        club = Club.objects.keeping(night)
        roll = Roll(club and Club.objects.locked(club.pk))
        try:
            person.refresh_from_db()
        except Person.DoesNotExist:
            raise Http404 from None
        yield
        person.save()
        regulars.keep_up_with(person)
        if member := roll.get(person.member_id):
            _teach_member(member, person)
