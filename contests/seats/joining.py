"""How a device gets a seat, and loses it. Call these inside `changing`.

A name is never a credential.
"""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from contests import access
from contests.bounds import MOST_WAITING_REQUESTS
from contests.models import Club, Joining, Night, Person, SeatRequest
from contests.nights import entrant_teams, entries, lifetime
from contests.people import controls, roster, teams
from contests.people.directory import MemberDirectory
from games import names
from games.models import GameSession
from games.play.phases import Phase


def ask(night: Night, device: str, typed: str, language: str = "") -> None:
    """Leaves a request for the host, or takes the seat if the host need not be asked."""
    name = names.clean_name(typed)
    lifetime.require_open(night)
    key = names.stored_key(name)
    if seated := access.seated_at(night, device):
        if seated.key == key:
            return
        cause = _("This phone has the seat of %(name)s. The host can change that.")
        raise ValidationError(cause % {"name": seated})
    own = night.seat_requests.filter(device=device).first()
    if own and own.key == key and not own.removed:
        return
    _require_room_to_wait(night, device, name)
    unasked = device == night.host or (not own and _needs_no_host(night, key))
    # A new row, so that a tap which the host meant for the old name cannot admit this one.
    night.seat_requests.filter(device=device).delete()
    request = night.seat_requests.create(device=device, key=key, name=name, language=language)
    if unasked:
        admit(request)


def admit(request: SeatRequest, name: str = "") -> Person:
    """Gives the device its seat, and turns away any other that had it or was waiting for it."""
    night, name = request.night, name or request.name
    # A guest's spelling must not replace the one that everybody knows.
    known = roster.find(night, name)
    (person,) = roster.line_up(night, [str(known or name)])
    teams.welcome(night, [] if known else [person])
    if person.seat:
        remove(person)
    person.seat = request.device
    person.save(update_fields=["seat"])
    if request.language:
        controls.set_language(person, request.language)
    request.delete()
    night.seat_requests.filter(key=person.key).update(removed=True)
    roster.check_room(night)
    entries.enter_if_in_time(night, person)
    night.touch()
    return person


def name_last_time(night: Night, device: str) -> str:
    """What the device's owner was called at an earlier night, or by its club since."""
    last = Person.objects.filter(seat=device).exclude(night=night).select_related("night").last()
    if not last:
        return ""
    return (MemberDirectory(Club.objects.of_night(last.night)).get(last.member_id) or last).name


def come_back(person: Person) -> None:
    """Lines up someone who has a seat and was sitting out."""
    roster.line_up(person.night, [person.name])
    entries.enter_if_in_time(person.night, person)


def pick_team(person: Person, team_id: str) -> None:
    night = person.night
    offered = night.teams.all() if night.in_teams else []
    if not (team := next((each for each in offered if str(each.pk) == team_id), None)):
        raise ValidationError(_("That team is no longer there."))
    entrant_teams.require_free_to_change(night, person)
    teams.put(person, team)
    entrant_teams.follow(night)


def remove(person: Person) -> None:
    """Takes a person's seat away. The device is remembered, so that it can be admitted again."""
    person.night.seat_requests.create(
        device=person.seat, key=person.key, name=person.name, removed=True, had_seat=True
    )
    person.seat = ""
    person.save(update_fields=["seat", "sits_out"])


def _require_room_to_wait(night: Night, device: str, name: str) -> None:
    if night.joining == Joining.CLOSED:
        raise ValidationError(_("The host has stopped anyone else from joining."))
    others = night.seat_requests.filter(removed=False).exclude(device=device)
    if others.count() >= MOST_WAITING_REQUESTS:
        cause = _("The limit of %(limit)d waiting phones has been reached. Speak to the host.")
        raise ValidationError(cause % {"limit": MOST_WAITING_REQUESTS}, code="limit")
    present = roster.taking_part(night)
    if not present.filter(key=names.stored_key(name)).exists():
        roster.check_room(night, extra=1)


def _needs_no_host(night: Night, key: str) -> bool:
    played = GameSession.objects.exclude(phase=Phase.READY).filter(
        turn__contest__night=night, turn__entrant__person__key=key
    )
    return (night.in_lobby or night.joining == Joining.OPEN) and not (
        night.people.filter(key=key).exclude(seat="").exists()
        or night.seat_requests.filter(key=key).exists()
        or played.exists()
    )
