"""Picking a colour, on the host's device or on one's own phone."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from contests import access
from contests.live.topics import announce_change
from contests.models import Night, Person
from contests.nights import lifetime
from contests.people import colours
from contests.people.badges import COLOURS, colour_of
from contests.views.refusals import refused
from games.web.devices import device_of

_AS_SENT = {str(number): number for number in range(COLOURS)}


def picker_context(url: str, badge: int, closed: tuple[int, ...]) -> dict[str, Any]:
    """For contests/parts/colour_picker.html."""
    buttons = [
        {"number": n, "name": name, "own": n == colour_of(badge), "taken": n in closed}
        for n, name in enumerate(colours.NAMES)
    ]
    return {"colour_url": url, "colours": buttons}


def change_colour(request: HttpRequest, person: Person, back: str) -> HttpResponse:
    if (colour := _AS_SENT.get(request.POST.get("colour", ""))) is None:
        cause = f"colour must be a whole number from 0 to {COLOURS - 1}."
        return HttpResponse(cause, "text/plain", status=400)
    try:
        _pick_under_lock(person, colour, device_of(request))
    except ValidationError as refusal:
        return refused(request, back, refusal)
    announce_change(person.night)
    return redirect(back)


@transaction.atomic
def _pick_under_lock(person: Person, colour: int, device: str) -> None:
    night = get_object_or_404(Night.objects.select_for_update(), pk=person.night_id)
    # Asked again, because the seat or the hosting may have moved during the request.
    person = get_object_or_404(night.people, pk=person.pk)
    if person.seat != device:
        access.require_host(night, device)
    lifetime.require_open(night)
    colours.pick(person, colour)
