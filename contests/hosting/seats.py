"""Actions on who has a seat, and who is in the lobby."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from contests.bounds import MOST_NAMES_IN_A_NIGHT
from contests.hosting import forms
from contests.hosting.actions import At, Report, action, said
from contests.models import Joining, Night, SeatRequest
from contests.nights import entrant_teams
from contests.people import roster, teams
from contests.seats import joining
from games import names


@action("admit", forms.AdmitForm, At.SEATS)
def admit(night: Night, name: str, request: int | None = None, new_name: str = "") -> Report:
    """Seats the device that is waiting for the name, or else the last one removed from it."""
    found, person = _requests_for(night, name, request), roster.find(night, name)
    waiting = [each for each in found if not each.removed]
    if person and person.seat and not (waiting or (request and found)):
        return []
    if not found:
        raise ValidationError(_no_phone(name))
    new_name = new_name and names.clean_name(new_name)
    if (other := roster.find(night, new_name)) and other.seat and other != person:
        raise ValidationError(_("%(name)s has a seat already.") % {"name": other})
    person = joining.admit((waiting or found)[-1], new_name)
    return said("Gave a seat to %(names)s.", names=person)


@action("admit_new", forms.AdmitNewForm, At.SEATS)
def admit_new(night: Night, up_to: int) -> Report:
    """Admits as many waiting phones as fit, except those that ask for a seat that is taken.

    `up_to` is the id of the last request that the host saw.
    """
    taken = night.people.exclude(seat="").values("key")
    waiting = night.seat_requests.filter(pk__lte=up_to, removed=False).exclude(key__in=taken)
    present, people = set(roster.taking_part(night).values_list("key", flat=True)), []
    for key, request in {each.key: each for each in waiting}.items():
        if len(present | {key}) <= MOST_NAMES_IN_A_NIGHT:
            present.add(key)
            people.append(joining.admit(request))
    if not people:
        roster.check_room(night, extra=len(waiting))
        raise ValidationError(_("No phone is waiting for a free seat."))
    return said("Gave a seat to %(names)s.", names=people)


@action("remove", forms.RequestForm, At.SEATS)
def remove(night: Night, name: str, request: int | None = None) -> Report:
    """Turns away a waiting request for the name or, if there is none, takes away its seat."""
    found = _requests_for(night, name, request)
    waiting = [each for each in found if not each.removed]
    if not waiting and request is None and (person := roster.find(night, name)) and person.seat:
        return remove_seat.run(night, name)
    if not found:
        raise ValidationError(_no_phone(name))
    asking = (waiting or found)[-1]
    asking.removed = True
    asking.save()
    return said("Turned away the phone that asked for %(name)s.", name=asking.name)


@action("remove_seat", forms.NameForm, At.SEATS)
def remove_seat(night: Night, name: str) -> Report:
    """Takes away a person's seat, even if another request is waiting for the name."""
    if not ((person := roster.find(night, name)) and person.seat):
        raise ValidationError(_no_phone(name))
    person.sits_out = not person.entrants.exists()
    joining.remove(person)
    return said("Removed the phone of %(name)s.", name=person)


@action("line_up", forms.NamesForm, At.SEATS)
def line_up(night: Night, players: dict[str, str]) -> Report:
    """Puts people who have no phone into the lobby. A known name keeps its spelling."""
    people = roster.line_up(night, [str(roster.find(night, name) or name) for name in players])
    roster.check_room(night)
    if listed := {name: team for name, team in players.items() if team}:
        entrant_teams.require_free_to_change(night)
        teams.switch(night, on=True, listed=listed)
    else:
        teams.welcome(night, [person for person in people if not person.team_id])
    return said("Put %(names)s into the lobby.", names=people) if people else []


@action("leave_out", forms.NameForm, At.SEATS)
def leave_out(night: Night, name: str) -> Report:
    """Takes someone out of the lobby. A stranger's phone goes too; a player's can watch."""
    if not (person := roster.find(night, name)):
        return []
    person.sits_out = True
    person.save(update_fields=["sits_out"])
    if person.seat and not person.entrants.exists():
        joining.remove(person)
    return said("Took %(name)s out of the lobby.", name=person)


@action("joining", forms.JoiningForm, At.SEATS)
def set_joining(night: Night, joining: str) -> Report:
    night.joining = Joining(joining)
    return said(f"Set joining to “{joining}”.")


def _requests_for(night: Night, name: str, request: int | None) -> list[SeatRequest]:
    found = night.seat_requests.filter(key=names.stored_key(name))
    return [each for each in found if request in {None, each.pk}]


def _no_phone(name: str) -> str:
    return _("No phone has the seat of “%(name).40s”, or is waiting for it.") % {"name": name}
