"""A person's own choice of colour."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from contests.models import Club, Member, Person
from contests.people import regulars, roster
from contests.people.badges import COLOURS, colour_of, in_colour
from contests.people.directory import MemberDirectory

# In the order of badges.css.
NAMES = (
    gettext_lazy("Red"),
    gettext_lazy("Blue"),
    gettext_lazy("Yellow"),
    gettext_lazy("Green"),
    gettext_lazy("Purple"),
    gettext_lazy("Orange"),
    gettext_lazy("Turquoise"),
    gettext_lazy("Pink"),
    gettext_lazy("Lime"),
    gettext_lazy("Lavender"),
    gettext_lazy("White"),
    gettext_lazy("Brown"),
)


def closed_to(badge: int, everyone: Iterable[int]) -> tuple[int, ...]:
    """The colours that this badge's wearer cannot pick. Once none is free, any may be shared."""
    in_use = set(map(colour_of, everyone))
    return tuple(sorted(in_use - {colour_of(badge)})) if len(in_use) < COLOURS else ()


def pick(person: Person, colour: int) -> None:
    """Gives a person the colour that they chose, if it is free. Call inside `changing`."""
    night = person.night
    if colour == colour_of(person.badge):
        return
    if colour in closed_to(person.badge, roster.badges_in_use(night)):
        raise ValidationError(_("Somebody else has that colour tonight. Pick another."))
    directory = MemberDirectory(Club.objects.of_night(night))
    taken = [each.badge for each in night.people.all()] + [each.badge for each in directory.present]
    badge = in_colour(colour, person.badge, taken, regulars.badges_on(night.host).values())
    if badge is None:
        raise ValidationError(_("Too many people have that colour already. Pick another."))
    wear(person, badge, directory)


def wear(person: Person, badge: int, directory: MemberDirectory) -> None:
    """Gives someone a badge of their own choosing, here and wherever they are remembered."""
    person.badge, person.picked_colour = badge, True
    person.save(update_fields=["badge", "picked_colour"])
    regulars.note_badge(person.night.host, person)
    if member := directory.get(person.member_id):
        Member.objects.filter(pk=member.pk).update(badge=badge)
