"""What an owner can do to a club's people. Call these under the club's lock."""

import secrets
from functools import partial

import regex
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from contests.models import Club, HostAction, Member, Night, Person, SeatRequest, Tie
from contests.people import regulars
from contests.people.names import clean_name, stored_key
from contests.people.roll import Roll
from games.models import Flag

# Staff read these records, in English.
_FORMER = "a former player"


def people_of(member: Member, roll: Roll) -> QuerySet[Person]:
    return Person.objects.filter(member__in=roll.ids_of(member))


def rename(club: Club, member: Member, name: str) -> None:
    name = clean_name(name)
    if Roll(club).with_key(stored_key(name)) not in {None, member}:
        cause = _("The club already knows someone as %(name)s. If they are one person, merge them.")
        raise ValidationError(cause % {"name": name})
    member.name, member.key = name, stored_key(name)
    member.save(update_fields=["name", "key"])


def merge(club: Club, member: Member, into: Member) -> None:
    roll, both = Roll(club), {"one": member, "other": into}
    placed = [people_of(each, roll).filter(placing__isnull=False) for each in (member, into)]
    if placed[0].filter(night__in=placed[1].values("night")).exists():
        cause = _("%(one)s and %(other)s played on the same night, so they are two people.")
        raise ValidationError(cause % both)
    ids = roll.ids_of(member) + roll.ids_of(into)
    if Tie.objects.filter(member__in=ids, agreed=True).count() > 1:
        cause = _("%(one)s and %(other)s are tied to different accounts. Untie one first.")
        raise ValidationError(cause % both)
    member.merged_into = into
    member.save(update_fields=["merged_into"])


def undo_merge(alias: Member) -> None:
    alias.merged_into = None
    alias.save(update_fields=["merged_into"])


def remove(club: Club, member: Member) -> None:
    """Their places and scores stay, so that nobody else's move. All that says who they are goes."""
    roll = Roll(club)
    people = people_of(member, roll).select_related("night")
    if people.filter(night__in=Night.objects.open()).exists():
        cause = _("%(name)s is in a night that is under way. End it first.")
        raise ValidationError(cause % {"name": member})
    hosts = set()
    for person in people:
        _take_out_of_the_record(person)
        hosts.add((person.night.host, person.name))
        _forget(person, seat="")
    for row in club.members.filter(pk__in=roll.ids_of(member)):
        row.ties.all().delete()
        _forget(row)
    # Afterwards, since whoever starts a contest locks those before the club.
    for host, name in hosts:
        transaction.on_commit(partial(regulars.forget, host, name))
    nights = Night.objects.filter(pk__in=people.values("night"))
    transaction.on_commit(partial(nights.update, edits=F("edits") + 1))


def _forget(row: Member | Person, **more: str) -> None:
    blank = {"name": "", "preferences": {}, "language": "", "games_played": []}
    type(row).objects.filter(pk=row.pk).update(key=secrets.token_hex(32), **blank, **more)


def _take_out_of_the_record(person: Person) -> None:
    night, name = person.night, regex.compile(rf"(?<!\w){regex.escape(person.name)}(?!\w)")
    SeatRequest.objects.filter(night=night, key=person.key).delete()
    for action in HostAction.objects.filter(
        contest__night=night, description__contains=person.name
    ):
        action.description = name.sub(_FORMER, action.description)
        action.save(update_fields=["description"])
    for flag in Flag.objects.filter(
        session__turn__contest__night=night, reason__contains=person.name
    ):
        flag.reason = name.sub(_FORMER, flag.reason)[: Flag._meta.get_field("reason").max_length]
        flag.save(update_fields=["reason"])
