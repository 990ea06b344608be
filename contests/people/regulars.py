"""The names, colours, controls, languages and last set-up that a hosting device remembers."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone

from contests.bounds import MOST_NAMES_IN_A_NIGHT
from contests.models import LastSetUp, Night, Person, Regular
from contests.models.profiles import PROFILE_FIELDS
from games.names import key_of, stored_key
from games.web import devices

# A device has a night's worth, and room for the guests of another.
MOST_REGULARS = 2 * MOST_NAMES_IN_A_NIGHT


def names_on(device: str) -> list[str]:
    """The names that a device remembers, the most recently seen first."""
    recent = Regular.objects.filter(device=device).order_by("-seen_at", "pk")
    return list(recent.values_list("name", flat=True))


def offered_on(device: str, tonight: Night | None) -> list[Regular]:
    """A device's regulars, sorted by name, with tonight's badges. Do not save them."""
    worn = dict(tonight.people.values_list("key", "badge")) if tonight else {}
    offered = sorted(Regular.objects.filter(device=device), key=lambda each: each.name.casefold())
    for regular in offered:
        regular.badge = worn.get(regular.key, regular.badge)
    return offered


def badges_on(device: str) -> dict[str, int]:
    """The badges of a device's regulars, by name key, the longest-known regular first."""
    rows = Regular.objects.filter(device=device).order_by("first_seen_at", "pk")
    return {key: badge for key, badge in rows.values_list("key", "badge") if badge is not None}


def note_badge(device: str, person: Person) -> None:
    Regular.objects.filter(device=device, key=person.key).update(badge=person.badge)


def known_to(device: str, keys: Iterable[str]) -> dict[str, Regular]:
    return {each.key: each for each in Regular.objects.filter(device=device, key__in=keys)}


def remember(device: str, people: Sequence[Person]) -> None:
    """Stores people as the device's regulars. Tonight's choices override the stored ones."""
    now, known = timezone.now(), known_to(device, [person.key for person in people])
    seen = [Regular(device=device, key=each.key, name=each.name, seen_at=now) for each in people]
    for regular, person in zip(seen, people, strict=True):
        regular.badge = person.badge
        regular.learn_from(person)
        regular.learn_from(known.get(person.key, person))
    Regular.objects.bulk_create(
        seen,
        update_conflicts=True,
        unique_fields=["device", "key"],
        update_fields=["name", "seen_at", "badge", *PROFILE_FIELDS],
    )
    recent = Regular.objects.filter(device=device).order_by("-seen_at", "pk")
    Regular.objects.filter(pk__in=recent.values("pk")[MOST_REGULARS:]).delete()


def copy_all(old_device: str, device: str) -> None:
    """Copies one device's regulars and last set-up to another, whose own values win."""
    known = {each.key: each for each in Regular.objects.filter(device=device)}
    for regular in Regular.objects.filter(device=old_device).order_by("pk"):
        if own := known.get(regular.key):
            own.learn_from(regular)
            own.save(update_fields=PROFILE_FIELDS)
        else:
            regular.pk, regular.device = None, device
            regular.save()
    if not last_set_up(device):
        remember_set_up(device, last_set_up(old_device))


def correct(old_name: str, person: Person) -> None:
    """Replaces a corrected name in the host's regulars and last set-up.

    Otherwise the next set-up would offer the old name, and make a second person of it.
    """
    night = person.night
    _replace_in_last_set_up(night.host, old_name, [person.name])
    # One who was known before tonight is a real person, whose name was tapped by mistake.
    new_tonight = Regular.objects.filter(device=night.host, first_seen_at__gte=night.created_at)
    new_tonight.filter(key=stored_key(old_name)).delete()
    remember(night.host, [person])


@transaction.atomic
def rename(device: str, old_name: str, name: str) -> None:
    """Renames one of a device's regulars, after a club has renamed that member."""
    _replace_in_last_set_up(device, old_name, [name])
    old, key = Regular.objects.filter(device=device, key=stored_key(old_name)), stored_key(name)
    if key != stored_key(old_name) and known_to(device, [key]):
        old.delete()
    old.update(name=name, key=key)


def last_set_up(device: str) -> dict[str, Any]:
    found = LastSetUp.objects.filter(device=device).first()
    return found.form if found else {}


def remember_set_up(device: str, form: dict[str, Any]) -> None:
    latest = {"form": form, "seen_at": timezone.now()}
    LastSetUp.objects.update_or_create(latest, None, device=device)


@transaction.atomic
def forget(device: str, name: str) -> None:
    _replace_in_last_set_up(device, name, [])
    Regular.objects.filter(device=device, key=stored_key(name)).delete()


@transaction.atomic
def forget_all(device: str) -> None:
    # Its row stays, or a take-over code that has been used would work again.
    LastSetUp.objects.filter(device=device).update(form={})
    Regular.objects.filter(device=device).delete()


def forget_lost_devices(now: datetime) -> None:
    for model in (Regular, LastSetUp):
        model.objects.filter(seen_at__lt=now - devices.LIFETIME).delete()


def _replace_in_last_set_up(device: str, name: str, others: list[str]) -> None:
    for last in LastSetUp.objects.select_for_update().filter(device=device):
        names: list[str] = []
        for each in last.form.get("players", []):
            names += others if key_of(each) == key_of(name) else [each]
        last.form["players"] = list({key_of(each): each for each in names}.values())
        last.save()
