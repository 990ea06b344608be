"""Locks, settles and announces a change to a night. Every change goes through here.

Locks are taken in this order: a host, nights by their ids, a club, and sessions.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import F, Q
from django.http import Http404

from contests.clubs import matching
from contests.models import Club, ClubNight, LastSetUp, Night, RemovedNight, Turn
from contests.nights import stopping
from contests.nights.settling import settle
from contests.topics import changes_topic
from games.infrastructure import wall_clock
from games.live.hub import Hub

# An upgrade may leave hundreds to settle, and saves must not wait behind them all.
_NIGHTS_AT_ONCE = 10


@contextmanager
def changing(night_id: int, *, affects_results: bool = True) -> Iterator[Night]:
    """Locks a night and its club, and afterwards settles it, saves it and tells its pages.

    An exception undoes everything. Raises Http404 if the night has gone.
    """
    with transaction.atomic():
        if not (locked := Night.objects.filter(pk=night_id).lock_all()):
            raise Http404
        night = locked[0]
        Club.objects.filter(nights=night_id).lock()
        yield night
        settle(night, results_too=affects_results or night.unsettled)
        night.version += 1
        night.save()
        _announce(night)
        if night.unsettled:
            transaction.on_commit(partial(Hub.follow_up, partial(stopping.stop_turns, night)))


@contextmanager
def changing_club(club_id: UUID) -> Iterator[Club]:
    """Locks a club, its nights and their hosts, and then settles those that may have changed."""
    with transaction.atomic():
        of_clubs, removed = (
            each.objects.filter(club=club_id) for each in (ClubNight, RemovedNight)
        )
        nights = Night.objects.filter(
            Q(pk__in=of_clubs.values("pk")) | Q(pk__in=removed.values("pk"))
        )
        lock_hosts(*set(nights.values_list("host", flat=True)))
        locked = nights.lock_all()
        if not (club := Club.objects.filter(pk=club_id).lock()):
            raise Http404
        yield club
        merged = matching.nights_with_merges(club)
        for night in locked:
            if night.is_readable or night.pk in merged:
                settle_now(night.pk)


def lock_hosts(*devices: str) -> None:
    """Locks the devices and all their nights. Call before beginning, moving or reopening one."""
    for device in sorted(devices):
        LastSetUp.objects.select_for_update().get_or_create(device=device)
    Night.objects.filter(host__in=devices).lock_all()


def settle_now(night_id: int) -> None:
    with suppress(Http404), changing(night_id):
        pass


def note_turns(sessions: list[UUID], ended: list[UUID]) -> None:
    """Raises the versions of the nights whose sessions the current transaction is changing.

    Settling waits until the commit, so that a failure in it cannot undo the saving of a result.
    """
    turns = Turn.objects.filter(session__in=sessions).values_list("session", "contest__night")
    night_of, now = dict(turns), wall_clock.now()
    for night in Night.objects.filter(pk__in=night_of.values()).lock_all():
        changes: dict[str, object] = {} if night.has_ended else {"touched_at": now}
        if night.pk in map(night_of.get, ended):
            changes |= {"unsettled": True} | ({"played_at": now} if changes else {})
            transaction.on_commit(lambda pk=night.pk: settle_now(pk), robust=True)  # type: ignore[misc]
        else:
            _announce(night)
        Night.objects.filter(pk=night.pk).update(version=F("version") + 1, **changes)


async def settle_leftovers(hub: Hub) -> None:
    """Settles nights that a killed server or an outage has left unsettled."""
    # At random, so that one which keeps failing holds up no other.
    unsettled = Night.objects.filter(unsettled=True).order_by("?").values_list("pk", flat=True)
    for night_id in await hub.query(lambda: list(unsettled[:_NIGHTS_AT_ONCE])):
        await hub.write(settle_now, night_id)


def _announce(night: Night) -> None:
    transaction.on_commit(partial(Hub.announce, changes_topic(night.code)))
