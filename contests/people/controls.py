"""A person's controls and language, and how they pass between nights, devices and clubs.

Call whatever changes a person inside `changing`.
"""

from typing import Any

from contests.models import Club, Member, Night, Person
from contests.models.profiles import PROFILE_FIELDS
from contests.people import regulars
from contests.people.directory import MemberDirectory
from games.models import Player
from games.web import preferences


def lent_by(host: Player | None, night: Night) -> dict[str, Any]:
    """The settings from which the night's players start, which are its first host's.

    A later host's are ignored, because they would change everyone's game.
    """
    is_settled = night.host_changes and night.lent_preferences
    return night.lent_preferences if is_settled else preferences.lent_by(host)


def preferences_of(person: Person, night: Night) -> dict[str, Any]:
    chosen: dict[str, Any] = night.lent_preferences | person.preferences
    return preferences.preferences_of(None) | chosen


def change_preferences(person: Person, changes: dict[str, Any]) -> None:
    person.preferences = preferences.changed(person.preferences, changes)
    _save_and_pass_on(person)


def set_language(person: Person, language: str) -> None:
    person.language = language
    _save_and_pass_on(person)


def note_played(person: Person, game: str) -> None:
    if game not in person.games_played:
        person.games_played = sorted({*person.games_played, game})
        _save_and_pass_on(person)


def inherit(person: Person, directory: MemberDirectory) -> None:
    """Fills in a person's unchosen settings from their club, and then from the host's device."""
    regular = regulars.known_to(person.night.host, [person.key]).get(person.key)
    for known in filter(None, [directory.get(person.member_id), regular]):
        person.learn_from(known)


def _save_and_pass_on(person: Person) -> None:
    """Saves a person, and copies their choices to their club and to the host's regulars."""
    person.save()
    # A regular whom the host has deleted must not be added again.
    if regulars.known_to(person.night.host, [person.key]):
        regulars.remember(person.night.host, [person])
    if member := person.member_id and MemberDirectory(Club.objects.of_night(person.night)).get(
        person.member_id
    ):
        newest = Member(**{name: getattr(person, name) for name in PROFILE_FIELDS})
        newest.learn_from(member)
        Member.objects.filter(pk=member.pk).update(
            **{each: getattr(newest, each) for each in PROFILE_FIELDS}
        )
