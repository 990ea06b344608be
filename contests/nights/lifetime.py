"""How a night begins, ends and is carried on. Call these inside a transaction."""

from functools import partial

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from contests import codes
from contests.live.stopping import stop_turns
from contests.models import LastSetUp, Night, Season
from games.live.hub import Hub


def tonight(host: str) -> Night | None:
    """The night that the host's next contest would be part of."""
    night = Night.objects.open().filter(host=host).first()
    return None if night is None or night.is_stale else night


def lock_host(host: str) -> None:
    """Before any night's lock. A host with no night yet has no other row to lock."""
    LastSetUp.objects.select_for_update().get_or_create(device=host)


def for_new_contest(host: str) -> Night:
    """Tonight, locked. If there is none, this ends what the host had and begins another."""
    lock_host(host)
    unended = list(Night.objects.select_for_update().filter(host=host, ended_at=None))
    if night := tonight(host):
        return night
    for earlier in unended:
        end(earlier)
        transaction.on_commit(partial(Hub.call, partial(stop_turns, night=earlier)))
    while Night.objects.filter(code=(code := codes.new_code())).exists():
        pass
    return Night.objects.create(host=host, code=code)


def end(night: Night) -> None:
    """It changes no contest, so the table is the one that a lapse would have left."""
    night.ended_at = night.lapses_at if night.has_ended else timezone.now()
    night.save(update_fields=["ended_at"])


def can_be_carried_on(night: Night) -> bool:
    others = Night.objects.filter(host=night.host).exclude(pk=night.pk)
    begun_since = Q(created_at__gte=night.touched_at) | Q(pk__in=others.open())
    return night.has_ended and not (others.filter(begun_since).exists() or _why_settled(night))


def carry_on(night: Night) -> None:
    if not night.has_ended:
        raise ValidationError(_("This night has not ended."))
    if cause := _why_settled(night):
        raise ValidationError(cause)
    if not can_be_carried_on(night):
        raise ValidationError(_("This night cannot be carried on, because another has begun."))
    night.ended_at, night.played_at = None, timezone.now()
    night.save(update_fields=["ended_at", "played_at"])
    night.touch()


def require_open(night: Night) -> None:
    if night.has_ended:
        raise ValidationError(_("This night has ended, so nothing in it can be played or changed."))


def _why_settled(night: Night) -> str:
    """What its club has done since, which play could not go on from."""
    if night.people.filter(name="").exists():
        return _("Someone in this night has been removed from its club since.")
    if Season.objects.filter(nights__night=night).exclude(closed_at=None).exists():
        return _("This night's season has been closed, and its champion named.")
    return ""
