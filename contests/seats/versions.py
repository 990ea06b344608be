"""A short text for each device, which changes when its page has to.

A page is rendered with its version, and is sent the current one. If they differ, it asks for
itself again. So a change costs nothing on the phones that it does not concern.
"""

from hashlib import sha256

from django.db.models import Q

from contests.live.focus import revision
from contests.models import Turn
from contests.seats.outlook import Outlook, Outlooks


def of_phone(outlook: Outlook | None) -> str:
    return _digest(outlook)


def of_host(outlooks: Outlooks) -> str:
    """Read it before what it stands for, so that no change is missed."""
    night = outlooks.night
    on_phones = Turn.objects.filter(
        ~Q(entrant__person__seat="") | Q(contest__together=True),
        contest__night=night,
        session__isnull=False,
        session__ended_at=None,
    )
    how_they_stand = on_phones.values_list(
        "pk", "ready_epoch", "joint_start", "session__epoch", "session__held", "session__phase"
    )
    requests = [(request.pk, request.removed) for request in outlooks.requests.values()]
    seats = [(device, person.pk) for device, person in outlooks.seated.items()]
    return _digest([revision(night), night.joining, requests, seats, *how_they_stand])


def _digest(facts: object) -> str:
    return sha256(repr(facts).encode()).hexdigest()[:16]
