"""How a night begins, ends and is carried on."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from contests import codes
from contests.models import Night, NightStatus, Season
from contests.models.nights import NEW_NIGHT_AFTER
from contests.nights.changing import changing, lock_hosts
from contests.results.allowed import NIGHT_HAS_ENDED


class NightEndedError(ValidationError):
    pass


def tonight(host: str) -> Night | None:
    """The night that the host's next contest would be part of."""
    night = Night.objects.open().filter(host=host).first()
    return night if night and night.status is NightStatus.OPEN else None


def just_ended_in_a_club(host: str) -> Night | None:
    """The host's club night from this same evening, if it has ended and can be carried on.

    Beginning another night instead would count the evening twice in the season.
    """
    if (lobby := tonight(host)) and lobby.people.exclude(seat="").exists():
        # The host has chosen a new night, and guests have joined it.
        return None
    lately = timezone.now() - NEW_NIGHT_AFTER
    of_clubs = Night.objects.filter(
        host=host, in_club__isnull=False, played_at__gt=lately
    ).with_contests()
    night = of_clubs.order_by("created_at").last()
    return night if night and can_be_carried_on(night) else None


@contextmanager
def changing_tonight(host: str, *, carrying_on: bool = False) -> Iterator[Night]:
    """Opens `changing` on the host's current night, or ends their old ones and begins another."""
    with transaction.atomic():
        lock_hosts(host)
        night = (just_ended_in_a_club(host) if carrying_on else None) or tonight(host)
        with changing((night or _begin(host)).pk) as night:
            if night.has_ended:
                carry_on(night)
            yield night


def end(night: Night) -> None:
    """Ends the night. No contest is changed, so the table is the same as after a lapse."""
    night.ended_at = night.lapses_at if night.has_ended else timezone.now()


def can_be_carried_on(night: Night) -> bool:
    return night.has_ended and not _why_it_cannot_go_on(night)


def carry_on(night: Night) -> None:
    """Reopens an ended night, and ends any lobby that its host has opened since.

    Call with its host locked.
    """
    if cause := _why_it_cannot_go_on(night):
        raise ValidationError(cause)
    _end_all(night.host, but=night.pk)
    night.ended_at, night.played_at = None, timezone.now()
    night.touch()


def require_open(night: Night) -> None:
    if night.has_ended:
        raise NightEndedError(NIGHT_HAS_ENDED)


def _begin(host: str) -> Night:
    _end_all(host)
    while Night.objects.filter(code=(code := codes.new_code())).exists():
        pass
    return Night.objects.create(host=host, code=code)


def _end_all(host: str, but: int = 0) -> None:
    for unended in Night.objects.filter(host=host, ended_at=None).exclude(pk=but):
        with changing(unended.pk) as night:
            end(night)


def _why_it_cannot_go_on(night: Night) -> str:
    if night.people.filter(name="").exists():
        return _("Someone in this night has been removed from its club since.")
    if Season.objects.filter(nights__night=night).exclude(closed_at=None).exists():
        return _("This night's season has been closed, and its champion named.")
    others = Night.objects.filter(host=night.host).exclude(pk=night.pk).with_contests()
    if others.filter(Q(created_at__gte=night.touched_at) | Q(pk__in=others.open())).exists():
        return _("This night cannot be carried on, because another has begun.")
    return ""
