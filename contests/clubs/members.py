"""What an owner can do to a club's people. Call these under the club's lock."""

import secrets
from functools import partial

import regex
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from contests.models import Club, HostAction, Member, Night, Person, SeatRequest, Tie, Turn
from contests.people import regulars
from contests.people.badges import next_badge
from contests.people.names import clean_name, stored_key
from contests.people.roll import Roll
from games.models import Concern, Flag

# Staff read these records, in English.
_FORMER = "a former player"
_UNSAID = "%s: the details went when a player was removed from the club."


def people_of(member: Member, roll: Roll) -> QuerySet[Person]:
    return Person.objects.filter(member__in=roll.ids_of(member))


def rename(club: Club, member: Member, name: str) -> None:
    name = clean_name(name)
    roll = Roll(club)
    if (namesake := roll.with_key(stored_key(name))) and namesake != member:
        if roll[namesake.pk] == member:
            cause = _("To keep the name %(name)s, undo the merge and merge the other way round.")
            raise ValidationError(cause % {"name": namesake})
        cause = _("The club already knows someone as %(name)s. If they are one person, merge them.")
        raise ValidationError(cause % {"name": name})
    member.name, member.key = name, stored_key(name)
    member.save(update_fields=["name", "key"])


def merge(club: Club, member: Member, into: Member) -> None:
    roll, both = Roll(club), {"one": member, "other": into}
    takes_part = Q(placing__isnull=False) | Q(
        night__in=Night.objects.open(), entrants__withdrawn=False
    )
    placed = [people_of(each, roll).filter(takes_part) for each in (member, into)]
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
    # Somebody may have been given their badge in the meantime.
    if alias.badge in (taken := [member.badge for member in Roll(alias.club).present]):
        alias.badge = next_badge(taken)
    alias.merged_into = None
    alias.save(update_fields=["merged_into", "badge"])


def remove(club: Club, member: Member) -> None:
    """Their places and scores stay, so that nobody else's move. All that says who they are goes."""
    roll = Roll(club)
    rows = club.members.filter(pk__in=roll.ids_of(member))
    # On a night before their first place, nobody was matched to them.
    unmatched = Q(night__kept__club=club, member=None, key__in=rows.values("key"))
    removed = Q(pk__in=_forget_in_removed_nights(club, roll.ids_of(member)))
    found = Person.objects.filter(Q(member__in=rows) | unmatched | removed)
    people = Person.objects.filter(pk__in=[each.pk for each in found]).select_related("night")
    if people.filter(night__in=Night.objects.open()).exists():
        cause = _("%(name)s is in a night that is under way. End it first.")
        raise ValidationError(cause % {"name": member})
    hosts: set[tuple[str, str]] = set()
    for person in people:
        _take_out_of_the_record(person)
        # Hosting may have moved, and an earlier host's device will have opened a turn.
        devices = Turn.objects.filter(contest__night=person.night).values_list("device", flat=True)
        hosts |= {(device, person.name) for device in [person.night.host, *devices]}
        _forget(person, seat="")
    for row in rows:
        row.ties.all().delete()
        _forget(row)
    # Afterwards, since whoever starts a contest locks those before the club.
    for host, name in hosts:
        transaction.on_commit(partial(regulars.forget, host, name))
    nights = Night.objects.filter(pk__in=people.values("night"))
    transaction.on_commit(nights.note_edit)


def _forget_in_removed_nights(club: Club, member_ids: list[int]) -> list[str]:
    """Gives the people who they were there. Putting such a night back must not bring the name."""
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
    night, name = person.night, regex.compile(rf"(?<!\w){regex.escape(person.name)}(?!\w)")
    SeatRequest.objects.filter(night=night, key=person.key).delete()
    actions = HostAction.objects.filter(contest__night=night)
    flags = Flag.objects.filter(session__turn__contest__night=night, concern=Concern.HOST)
    # Under an earlier spelling they cannot be told from the others, so then all details go.
    was_renamed = actions.filter(kind="rename", description__contains=person.name).exists()
    for action in actions:
        action.description = (
            _UNSAID % action.kind if was_renamed else name.sub(_FORMER, action.description)
        )
        action.save(update_fields=["description"])
    for flag in flags:
        reason = _UNSAID % f"Flag {flag.pk}" if was_renamed else name.sub(_FORMER, flag.reason)
        flag.reason = reason[: Flag._meta.get_field("reason").max_length]
        flag.save(update_fields=["reason"])
