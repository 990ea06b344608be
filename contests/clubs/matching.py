"""Matches the people of a night to a club's members. Call these under the club's lock."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import combinations
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from contests.models import Club, Member, Night, Person
from contests.models.profiles import PROFILE_FIELDS
from contests.people import controls, regulars
from contests.people.badges import next_badge
from contests.people.directory import MemberDirectory
from contests.results.night import NightResults
from games.names import free_name, key_of, stored_key


def match_by_name(night: Night, club: Club, placed: Collection[Person]) -> None:
    """Matches each unmatched person to the member of that name, or enrols them.

    Only the `placed` are enrolled, so that a joke or a mistyped name is not remembered.
    """
    directory, people = MemberDirectory(club), list(night.people.all())
    badges = [member.badge for member in directory.present]
    for person in people:
        if person.member_id:
            continue
        if member := directory.match_for(person.key, people):
            _match(person, member, directory)
        elif person in placed:
            _enrol(person, club, badges)


def follow_merges(results: NightResults, club: Club) -> bool:
    """Makes people who are the same member share a row of the table. True if that changed."""
    directory, people = MemberDirectory(club), list(results.night.people.all())
    entered = {who.person for each in results.counted for who in each.entrants}
    spellings: dict[Member, list[Person]] = defaultdict(list)
    # The shared row takes the name that the member has after the merge.
    for person in sorted(
        people, key=lambda each: getattr(directory.get(each.member_id), "key", "") != each.key
    ):
        if person in entered and (member := directory.get(person.member_id)):
            group = spellings[member]
            group += [] if any(results.have_met(person, other) for other in group) else [person]
    same_as = {person: first.pk for first, *others in spellings.values() for person in others}
    changed = [person for person in people if person.same_as_id != same_as.get(person)]
    for person in changed:
        Person.objects.filter(pk=person.pk).update(same_as=same_as.get(person))
    return bool(changed)


def nights_with_merges(club: Club) -> set[int]:
    """The ids of the nights on which two people are one member, or were until now."""
    directory, people = MemberDirectory(club), Person.objects.filter(member__club=club.pk)
    counts = Counter((night, directory[pk]) for night, pk in people.values_list("night", "member"))
    were = people.exclude(same_as=None).values_list("night", flat=True)
    return {night for (night, _member), count in counts.items() if count > 1} | set(were)


def require_never_met(people: Iterable[Person]) -> None:
    """Raises ValidationError if any two have a part in one contest, so cannot be one person."""
    nights = defaultdict(list)
    for person in people:
        nights[person.night_id].append(person)
    for namesakes in (each for each in nights.values() if len(each) > 1):
        results = NightResults.of(namesakes[0].night)
        for one, other in combinations(namesakes, 2):
            if results.have_met(one, other):
                cause = _(
                    "%(one)s and %(other)s are in the same contest, so they cannot be one person."
                )
                raise ValidationError(cause % {"one": one, "other": other})


def follow_badges(night: Night, club: Club) -> None:
    """Gives members their club's badge. They may have had another before the club knew them."""
    directory, people = MemberDirectory(club), list(night.people.all())
    owners: dict[int, Person] = {}
    for person in people:
        if (member := directory.get(person.member_id)) and member.name:
            owners.setdefault(member.badge, person)
    for person in people:
        if person not in owners.values():
            owners.setdefault(person.badge, person)
    for person in people:
        if person not in owners.values():
            owners[next_badge(list(owners), [each.badge for each in directory.present])] = person
    changed = {badge: person for badge, person in owners.items() if person.badge != badge}
    for badge, person in changed.items():
        person.badge = badge
        person.save(update_fields=["badge"])
        regulars.note_badge(night.host, person)


def correct(club: Club, chosen: Mapping[Person, int | None]) -> None:
    """Applies the owner's corrections to which member each person is.

    `chosen` has each person's member id, or None for someone who is new to the club.
    """
    directory = MemberDirectory(club)
    members = {person: directory.get(pk) for person, pk in chosen.items() if pk is not None}
    for person, member in members.items():
        if not (member and member.name):
            cause = _("Whoever was chosen for %(name)s is no longer in the club.")
            raise ValidationError(cause % {"name": person})
        if member != directory.get(person.member_id):
            unlisted = person.night.people.filter(member__in=directory.ids_of(member))
            listed = [each for each in members if members[each] == member]
            require_never_met([*listed, *(each for each in unlisted if each not in chosen)])
    before = {person.member_id for person in chosen}
    for person, member in members.items():
        if member and member != directory.get(person.member_id):
            _match(person, member, directory)
        if member:
            # Only once confirmed: a stranger of the same name must not change their controls.
            member.learn_from(person)
            member.save(update_fields=PROFILE_FIELDS)
    # Someone whom the club knows from this night alone is new already, and stays as they are.
    newcomers = [
        each
        for each in chosen
        if each not in members and not _is_members_only_person(each, directory)
    ]
    for person in newcomers:
        _forget_match(person)
    for pk in filter(None, before):
        _drop_if_unused(pk)
    badges = [member.badge for member in MemberDirectory(club).present]
    for person in newcomers:
        _enrol(person, club, badges)


def follow_rename(night: Night, person: Person, was_matched_to: int, old_name: str) -> bool:
    """Updates a renamed person's match, since the old name may have been tapped by mistake.

    Returns True if the club now treats them as someone new.
    """
    directory = MemberDirectory(Club.objects.of_night(night))
    was, namesake = directory.get(was_matched_to), directory.called(person.name)
    is_another = False
    if was and person.member_id == was_matched_to and namesake != was:
        # As when Sam becomes Sam B, because a second Sam has arrived.
        is_alike = key_of(old_name) in key_of(person.name) or key_of(person.name) in key_of(
            old_name
        )
        if not namesake and Person.objects.filter(member__in=directory.ids_of(was)).count() == 1:
            Member.objects.filter(pk=was.pk).update(name=person.name, key=person.key)
        elif is_another := bool(namesake) or not is_alike:
            _forget_match(person)
    _drop_if_unused(was_matched_to)
    return is_another and not namesake


def undo_all(night: Night) -> dict[str, Any]:
    """Unmatches everyone, and gives what `redo_all` needs to match them again."""
    matches: dict[str, Any] = {
        str(person.pk): {
            "member": member.pk,
            "name": member.name,
            "is_guest": member.is_guest,
            "was_guest": person.was_guest,
        }
        for person in night.people.select_related("member")
        if (member := person.member)
    }
    night.people.update(member=None, was_guest=False, same_as=None)
    for match in matches.values():
        _drop_if_unused(match["member"])
    return matches


def redo_all(night: Night, club: Club, matches: Mapping[str, Any]) -> None:
    """Restores the matches that `undo_all` returned.

    Someone whom the club knew from this night alone is enrolled again, as they were.
    """
    directory, taken = MemberDirectory(club), set[Member]()
    badges = [member.badge for member in directory.present]
    for person in night.people.filter(pk__in=matches):
        match = matches[str(person.pk)]
        member = club.members.filter(pk=match["member"]).first() or directory.called(match["name"])
        if member and directory[member.pk] not in taken:
            taken.add(directory[member.pk])
            _match(person, member, directory)
        else:
            _enrol(person, club, badges, name=match["name"], is_guest=match["is_guest"])


def _is_members_only_person(person: Person, directory: MemberDirectory) -> bool:
    """True if this is the only person, on any night, who is matched to their member."""
    member = directory.get(person.member_id)
    return bool(member and Person.objects.filter(member__in=directory.ids_of(member)).count() == 1)


def _forget_match(person: Person) -> None:
    person.member = None
    person.save(update_fields=["member"])


def _drop_if_unused(member_id: int) -> None:
    """Deletes a member who has no people, account links or merges left."""
    unused = {"people": None, "account_links": None, "aliases": None, "merged_into": None}
    Member.objects.filter(pk=member_id, **unused).delete()


def _match(person: Person, member: Member, directory: MemberDirectory) -> None:
    person.member = member
    controls.inherit(person, directory)
    person.save()


def _enrol(
    person: Person, club: Club, badges: list[int], name: str = "", *, is_guest: bool = False
) -> None:
    badge = person.badge
    if badge in badges:
        badge = next_badge([each.badge for each in person.night.people.all()], badges)
    badges.append(badge)
    # A former player has no name, so they get a random key.
    taken = set(club.members.values_list("key", flat=True))
    name = person.name and free_name(name or person.name, taken)
    key = stored_key(name) if name else secrets.token_hex(32)
    person.member = member = Member(club=club, name=name, key=key, badge=badge, is_guest=is_guest)
    member.learn_from(person)
    member.save()
    person.save(update_fields=["member"])
