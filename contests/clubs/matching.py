"""Which of a club's members each person of a night is. Call these under the club's lock."""

from collections.abc import Collection, Mapping
from itertools import count

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from contests.models import Club, Member, Night, Person
from contests.people import controls
from contests.people.badges import next_badge
from contests.people.names import LONGEST, stored_key
from contests.people.roll import Roll


def match_by_name(night: Night, club: Club, placed: Collection[Person]) -> None:
    """Only a place makes a new member, so a joke or a mistyped name is not remembered."""
    roll = Roll(club)
    badges = [member.badge for member in roll.present]
    for person in night.people.filter(member=None):
        if member := roll.with_key(person.key):
            _match(person, member, roll)
        elif person in placed:
            _enrol(person, person.name, club, badges)


def correct(club: Club, chosen: Mapping[Person, int | None]) -> None:
    """Each person's member, or None for someone whom the club has not met before."""
    roll = Roll(club)
    members = {person: roll.get(pk) for person, pk in chosen.items() if pk is not None}
    named: dict[Member, Person] = {}
    for person, member in members.items():
        if not (member and member.name):
            cause = _("Whoever was chosen for %(name)s is no longer in the club.")
            raise ValidationError(cause % {"name": person})
        if (other := named.setdefault(member, person)) != person:
            cause = _("%(one)s and %(other)s played on the same night, so they are two people.")
            raise ValidationError(cause % {"one": other, "other": person})
    before = {person.member_id for person in chosen}
    for person, member in members.items():
        if member and member != roll.get(person.member_id):
            _match(person, member, roll)
    newcomers = [person for person in chosen if person not in members]
    for person in newcomers:
        _forget_match(person)
    for pk in filter(None, before):
        _drop_if_unused(pk)
    badges = [member.badge for member in Roll(club).present]
    for person in newcomers:
        _enrol(person, _free_name(person.name, club), club, badges)


def follow_rename(night: Night, person: Person, was_matched_to: int) -> None:
    """They are whoever has their new name, since the old one may have been tapped by mistake."""
    roll = Roll(Club.objects.keeping(night))
    if person.member_id == was_matched_to and roll.called(person.name) != roll.get(was_matched_to):
        _forget_match(person)
    _drop_if_unused(was_matched_to)


def _forget_match(person: Person) -> None:
    person.member = None
    person.save(update_fields=["member"])


def _drop_if_unused(member_id: int) -> None:
    """They were only ever a wrong match."""
    unused = {"people": None, "ties": None, "aliases": None, "merged_into": None}
    Member.objects.filter(pk=member_id, **unused).delete()


def _match(person: Person, member: Member, roll: Roll) -> None:
    person.member = member
    person.learn_from(roll[member.pk])
    person.save()
    controls.teach_member(roll[member.pk], person)


def _enrol(person: Person, name: str, club: Club, badges: list[int]) -> None:
    badges.append(next_badge(badges) if person.badge in badges else person.badge)
    person.member = member = Member(club=club, name=name, key=stored_key(name), badge=badges[-1])
    member.learn_from(person)
    member.save()
    person.save(update_fields=["member"])


def _free_name(name: str, club: Club) -> str:
    """A second Sam is Sam 2, until the owner thinks of something better."""
    taken = set(club.members.values_list("key", flat=True))
    names = (f"{name[: LONGEST - 4]} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if stored_key(each) not in taken)
