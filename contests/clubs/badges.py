"""Keeps a member's badge the same in the club and at its nights."""

from contests.models import Club, Night, Person
from contests.people import regulars
from contests.people.badges import next_badge
from contests.people.roll import Roll


def follow_members(night: Night, club: Club) -> None:
    """Call under both locks. Someone may have been given a badge before the club knew them."""
    roll, people = Roll(club), list(night.people.all())
    owners: dict[int, Person] = {}
    for person in people:
        if (member := roll.get(person.member_id)) and member.name:
            owners.setdefault(member.badge, person)
    for person in people:
        if person not in owners.values():
            owners.setdefault(person.badge, person)
    for person in people:
        if person not in owners.values():
            owners[next_badge(list(owners), [each.badge for each in roll.present])] = person
    changed = {badge: person for badge, person in owners.items() if person.badge != badge}
    for badge, person in changed.items():
        person.badge = badge
        person.save(update_fields=["badge"])
        regulars.note_badge(night.host, person)
    if changed:
        night.note_edit()
