"""Renames, merges and removes a club's members. Call these inside `changing_club`."""

import secrets
from functools import partial

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from contests.clubs import matching
from contests.models import AccountLink, Club, HostAction, Member, Night, Person, SeatRequest, Turn
from contests.people import regulars
from contests.people.badges import next_badge
from contests.people.directory import MemberDirectory
from games.names import clean_name, stored_key

# Staff read these records, in English.
_ERASED = "(erased, as a player was removed from the club)"


def people_of(member: Member, directory: MemberDirectory) -> QuerySet[Person]:
    return Person.objects.filter(member__in=directory.ids_of(member))


def rename(club: Club, member: Member, name: str) -> None:
    name = clean_name(name)
    directory = MemberDirectory(club)
    if (namesake := directory.with_key(stored_key(name))) and namesake != member:
        if directory[namesake.pk] == member:
            cause = _("To keep the name %(name)s, undo the merge and merge the other way round.")
            raise ValidationError(cause % {"name": namesake})
        cause = _("The club already knows someone as %(name)s. If they are one person, merge them.")
        raise ValidationError(cause % {"name": name})
    for host, spelling in set(people_of(member, directory).values_list("night__host", "name")):
        if stored_key(spelling) == member.key:
            regulars.rename(host, spelling, name)
    member.name, member.key = name, stored_key(name)
    member.save(update_fields=["name", "key"])


def merge(club: Club, member: Member, into: Member) -> None:
    directory, both = MemberDirectory(club), {"one": member, "other": into}
    matching.require_never_met([*people_of(member, directory), *people_of(into, directory)])
    ids = directory.ids_of(member) + directory.ids_of(into)
    if AccountLink.objects.filter(member__in=ids, agreed=True).count() > 1:
        cause = _("%(one)s and %(other)s are linked to different accounts. Unlink one first.")
        raise ValidationError(cause % both)
    member.merged_into = into
    member.save(update_fields=["merged_into"])


def undo_merge(alias: Member) -> None:
    # Somebody may have been given their badge in the meantime.
    if alias.badge in (taken := [member.badge for member in MemberDirectory(alias.club).present]):
        alias.badge = next_badge(taken)
    alias.merged_into = None
    alias.save(update_fields=["merged_into", "badge"])


def remove(club: Club, member: Member) -> None:
    """Erases a member's name, settings and account links, in the club and in its nights.

    Their places and scores stay, so that nobody else's change.
    """
    directory = MemberDirectory(club)
    rows = club.members.filter(pk__in=directory.ids_of(member))
    # On a night before their first place, nobody was matched to them.
    unmatched = Q(night__in_club__club=club, member=None, key__in=rows.values("key"))
    removed = Q(pk__in=_forget_in_removed_nights(club, directory.ids_of(member)))
    found = Person.objects.filter(Q(member__in=rows) | unmatched | removed)
    people = Person.objects.filter(pk__in=[each.pk for each in found]).select_related("night")
    if people.filter(night__in=Night.objects.open()).exists():
        cause = _("%(name)s is in a night that is under way. End it first.")
        raise ValidationError(cause % {"name": member})
    hosts: set[tuple[str, str]] = set()
    for person in people:
        _take_out_of_the_record(person)
        regulars.forget(person.night.host, person.name)
        # Hosting may have moved, and an earlier host's device will have opened a turn.
        devices = Turn.objects.filter(contest__night=person.night).values_list("device", flat=True)
        hosts |= {(device, person.name) for device in devices if device != person.night.host}
        _forget(person, seat="")
    for row in rows:
        row.account_links.all().delete()
        _forget(row)
    # After the commit, since starting a contest locks the hosts before the club.
    for host, name in hosts:
        transaction.on_commit(partial(regulars.forget, host, name))


def _forget_in_removed_nights(club: Club, member_ids: list[int]) -> list[str]:
    """Erases the members' names from removed nights' matches, and returns their people's ids.

    Otherwise putting such a night back would restore the name.
    """
    people = []
    for removal in club.removed_nights.all():
        for person, match in removal.matches.items():
            if match["member"] in member_ids:
                match["name"] = ""
                people.append(person)
        removal.save(update_fields=["matches"])
    return people


def _forget(row: Member | Person, **more: str) -> None:
    blank = {"name": "", "preferences": {}, "language": "", "games_played": []}
    type(row).objects.filter(pk=row.pk).update(key=secrets.token_hex(32), **blank, **more)


def _take_out_of_the_record(person: Person) -> None:
    """Deletes a person's seat requests, and erases typed text from host actions.

    The text may hold any spelling of their name, so it goes from every action that may mean them.
    """
    SeatRequest.objects.filter(night=person.night, key=person.key).delete()
    for action in HostAction.objects.filter(contest__night=person.night):
        named = [each for each in action.details.values() if isinstance(each, list)]
        if not named or [person.pk] in named:
            action.details |= {k: _ERASED for k, v in action.details.items() if isinstance(v, str)}
            action.save(update_fields=["details"])
