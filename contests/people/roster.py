"""The people of a night."""

from collections.abc import Iterable, Sequence

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from contests.bounds import MOST_NAMES_IN_A_NIGHT
from contests.models import Club, Entrant, HeatPlace, Member, Night, Person
from contests.people import regulars
from contests.people.badges import next_badge
from contests.people.names import stored_key
from contests.people.roll import Roll


def find(night: Night, name: str) -> Person | None:
    return night.people.filter(key=stored_key(name)).first()


def people_called(night: Night, names: Sequence[str]) -> list[Person]:
    """A name that is new tonight makes a person. One that is not gives them its spelling."""
    present = {person.key: person for person in night.people.all()}
    spellings = {stored_key(name): name for name in names}
    known, roll = regulars.known_to(night.host, spellings), Roll(Club.objects.keeping(night))
    for key, name in spellings.items():
        if key not in present:
            matched = roll.match_for(key, present.values())
            member = matched and roll[matched.pk]
            badge = _badge_for(member, present.values(), roll)
            present[key] = Person(night=night, key=key, badge=badge, member=matched)
            for habits in filter(None, [member, known.get(key)]):
                present[key].learn_from(habits)
        if present[key].name != name:
            present[key].name = name
            present[key].save()
    return [present[key] for key in spellings]


def taking_part(night: Night) -> QuerySet[Person]:
    """Whoever has a seat, or a part in a contest that has not been discarded."""
    return night.people.filter(_has_a_part(night) | ~Q(seat=""))


def newcomers(night: Night) -> list[Person]:
    """Those who have a seat, and have yet to be put into any contest."""
    return list(night.people.exclude(seat="").exclude(_has_a_part(night)))


def check_room(night: Night, extra: int = 0) -> None:
    """Call after adding people, inside the transaction that a refusal should undo, or ask ahead."""
    if (total := taking_part(night).count() + extra) > MOST_NAMES_IN_A_NIGHT:
        cause = _(
            "A night holds %(limit)d names, and this would make %(count)d. "
            "End the night to start another."
        )
        raise ValidationError(cause % {"limit": MOST_NAMES_IN_A_NIGHT, "count": total})


def _has_a_part(night: Night) -> Q:
    kept = night.contests.kept()
    entered = Entrant.objects.filter(contest__in=kept).values("person")
    waiting = HeatPlace.objects.filter(heats__in=kept.values("heats")).values("person")
    return Q(pk__in=entered) | Q(pk__in=waiting)


def _badge_for(member: Member | None, present: Iterable[Person], roll: Roll) -> int:
    """A newcomer keeps clear of the colours of members who have yet to arrive."""
    taken = [person.badge for person in present]
    if member and member.badge not in taken:
        return member.badge
    return next_badge([*taken, *{*taken, *(each.badge for each in roll.present)}])
