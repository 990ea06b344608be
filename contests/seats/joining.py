"""How a device gets a seat, and loses it. Call these inside `changing`.

A name is never a credential.
"""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from contests import access
from contests.bounds import MOST_WAITING_REQUESTS
from contests.models import Joining, Night, Person, SeatRequest
from contests.nights import lifetime
from contests.people import names, roster
from games.models import GameSession


def ask(night: Night, device: str, typed: str) -> None:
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
    request = night.seat_requests.create(device=device, key=key, name=name)
    if unasked:
        admit(request)


def admit(request: SeatRequest, name: str = "") -> Person:
    """Gives the device its seat, which any device that had it before loses."""
    night, name = request.night, name or request.name
    # A guest's spelling must not replace the one that everybody knows.
    person = roster.find(night, name) or roster.people_called(night, [name])[0]
    if person.seat:
        remove(person)
    person.seat = request.device
    person.save(update_fields=["seat"])
    request.delete()
    roster.check_room(night)
    night.touch()
    return person


def remove(person: Person) -> None:
    """Takes their seat away. The device is remembered, so that it can be admitted again."""
    person.night.seat_requests.create(
        device=person.seat, key=person.key, name=person.name, removed=True
    )
    person.seat = ""
    person.save(update_fields=["seat"])


def _require_room_to_wait(night: Night, device: str, name: str) -> None:
    if night.joining == Joining.CLOSED:
        raise ValidationError(_("The host has stopped anyone else from joining."))
    others = night.seat_requests.filter(removed=False).exclude(device=device)
    if others.filter(key=names.stored_key(name)).exists():
        cause = _(
            "Another phone is already waiting to join as %(name)s. "
            "Add an initial to your name, or speak to the host."
        )
        raise ValidationError(cause % {"name": name})
    if others.count() >= MOST_WAITING_REQUESTS:
        cause = _("The limit of %(limit)d waiting phones has been reached. Speak to the host.")
        raise ValidationError(cause % {"limit": MOST_WAITING_REQUESTS}, code="limit")
    present = roster.taking_part(night)
    if not present.filter(key=names.stored_key(name)).exists():
        roster.check_room(night, extra=1)


def _needs_no_host(night: Night, key: str) -> bool:
    played = GameSession.objects.played().filter(
        turn__contest__night=night, turn__entrant__person__key=key
    )
    return night.joining == Joining.OPEN and not (
        night.people.filter(key=key).exclude(seat="").exists()
        or night.seat_requests.filter(key=key).exists()
        or played.exists()
    )
