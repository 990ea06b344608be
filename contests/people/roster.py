"""The people of a night."""

from collections.abc import Mapping, Sequence

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from contests.bounds import MOST_NAMES_IN_A_NIGHT
from contests.models import Club, Entrant, HeatPlace, Night, Person
from contests.people import controls, regulars
from contests.people.badges import next_badge
from contests.people.directory import MemberDirectory
from games.names import stored_key


def find(night: Night, name: str) -> Person | None:
    return night.people.filter(key=stored_key(name)).first()


def get_or_create_people(night: Night, names: Sequence[str]) -> list[Person]:
    """The night's people with those names. New ones are created, and others take the spelling."""
    present = {person.key: person for person in night.people.all()}
    spellings = {stored_key(name): name for name in names}
    directory = MemberDirectory(Club.objects.of_night(night))
    taken, arrivals = [person.badge for person in present.values()], []
    for key in spellings:
        if key not in present:
            matched = directory.match_for(key, present.values())
            present[key] = Person(night=night, key=key, member=matched)
            arrivals.append(present[key])
            controls.inherit(present[key], directory)
    if arrivals:
        _give_badges(arrivals, taken, directory, regulars.badges_on(night.host))
    for key, name in spellings.items():
        if present[key].name != name:
            present[key].name = name
            present[key].save()
    return [present[key] for key in spellings]


def taking_part(night: Night) -> QuerySet[Person]:
    """Whoever has a seat, is in the lobby, or has a part in a contest that was not discarded."""
    in_lobby = Q(sits_out=False) if night.on_phones else Q()
    return night.people.filter(_has_a_part(night) | ~Q(seat="") | in_lobby)


def badges_in_use(night: Night) -> list[int]:
    return list(taking_part(night).values_list("badge", flat=True))


def usual_badge(night: Night, name: str) -> int | None:
    """The badge of the host's regular with that name, unless somebody has it tonight."""
    badge = regulars.badges_on(night.host).get(stored_key(name))
    return None if badge is None or night.people.filter(badge=badge).exists() else badge


def lined_up(night: Night) -> list[Person]:
    """The people who are in the lobby, and so will be in the next contest on phones."""
    return list(night.people.filter(sits_out=False).exclude(name="").select_related("team"))


def line_up(night: Night, names: Sequence[str]) -> list[Person]:
    """Makes sure that those people are in the next contest."""
    people = get_or_create_people(night, names)
    night.people.filter(pk__in=[person.pk for person in people]).update(sits_out=False)
    for person in people:
        person.sits_out = False
    return people


def line_up_only(night: Night, names: Sequence[str]) -> list[Person]:
    night.people.update(sits_out=True)
    return line_up(night, names)


def check_room(night: Night, extra: int = 0) -> None:
    """Raises ValidationError if the night has too many people, counting `extra` more.

    Call it after adding people, inside the transaction that a refusal should undo, or beforehand
    with `extra`.
    """
    if (total := taking_part(night).count() + extra) > MOST_NAMES_IN_A_NIGHT:
        cause = _(
            "A night holds %(limit)d names, and this would make %(count)d. "
            "The host can end the night and start another."
        )
        raise ValidationError(cause % {"limit": MOST_NAMES_IN_A_NIGHT, "count": total})


def _has_a_part(night: Night) -> Q:
    contests = night.contests.not_discarded()
    entered = Entrant.objects.filter(contest__in=contests).values("person")
    waiting = HeatPlace.objects.filter(heats__in=contests.values("heats")).values("person")
    return Q(pk__in=entered) | Q(pk__in=waiting)


def _give_badges(
    arrivals: Sequence[Person],
    taken: list[int],
    directory: MemberDirectory,
    of_regulars: Mapping[str, int],
) -> None:
    """Gives each arrival a badge: members their own first, then regulars theirs.

    The rest avoid the badges of members and regulars who may yet arrive.
    """
    of_members = {member.badge for member in directory.present}
    claims = [(each.key, m.badge) for each in arrivals if (m := directory.get(each.member_id))]
    claims += [(key, badge) for key, badge in of_regulars.items() if badge not in of_members]
    waiting = {person.key: person for person in arrivals}
    for key, badge in claims:
        if key in waiting and badge not in taken:
            waiting.pop(key).badge = badge
            taken.append(badge)
    for person in waiting.values():
        person.badge = next_badge(taken, {*of_members, *of_regulars.values()})
        taken.append(person.badge)
