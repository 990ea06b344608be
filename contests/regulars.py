"""The names, controls, languages and last set-up that a hosting device remembers."""

from collections.abc import Iterable
from datetime import datetime
from hashlib import sha256
from typing import Any

from django.db import transaction
from django.utils import timezone

from contests.bounds import MOST_NAMES_IN_A_NIGHT
from contests.models import LastSetUp, Regular
from contests.names import key_of
from contests.plans import Plan
from games.web import devices

# A device has a night's worth, and room for the guests of another.
MOST_REGULARS = 2 * MOST_NAMES_IN_A_NIGHT


def _identity(device: str, name: str) -> dict[str, str]:
    # Hashed, because a name of emoji can be longer than PostgreSQL will index.
    return {"device": device, "key": sha256(key_of(name).encode()).hexdigest()}


def names_on(device: str) -> list[str]:
    """The most recent first."""
    recent = Regular.objects.filter(device=device).order_by("-seen_at", "pk")
    return list(recent.values_list("name", flat=True))


def find(device: str, name: str) -> Regular:
    """For a stranger, an unsaved one."""
    identity = _identity(device, name)
    return Regular.objects.filter(**identity).first() or Regular(name=name, **identity)


def remember(device: str, names: Iterable[str]) -> None:
    now = timezone.now()
    Regular.objects.bulk_create(
        [Regular(name=name, seen_at=now, **_identity(device, name)) for name in names],
        update_conflicts=True,
        unique_fields=["device", "key"],
        update_fields=["name", "seen_at"],
    )
    recent = Regular.objects.filter(device=device).order_by("-seen_at", "pk")
    Regular.objects.filter(pk__in=recent.values("pk")[MOST_REGULARS:]).delete()


@transaction.atomic
def change_preferences(device: str, name: str, changes: dict[str, Any]) -> None:
    regulars = Regular.objects.select_for_update()
    regular, _ = regulars.get_or_create({"name": name}, **_identity(device, name))
    regular.preferences |= changes
    regular.save(update_fields=["preferences"])


def set_language(device: str, name: str, language: str) -> None:
    chosen = {"language": language}
    Regular.objects.update_or_create(chosen, chosen | {"name": name}, **_identity(device, name))


def note_played(device: str, name: str, game: str) -> None:
    """Someone whom the host has had forgotten stays so."""
    regular = find(device, name)
    if regular.pk and game not in regular.games_played:
        Regular.objects.filter(pk=regular.pk).update(games_played=[*regular.games_played, game])


def pass_on(known: Regular, device: str, name: str) -> None:
    """For a new spelling or a new device, unless that has a regular of its own already."""
    carried = {each: getattr(known, each) for each in ["preferences", "language", "games_played"]}
    Regular.objects.get_or_create({"name": name, **carried}, **_identity(device, name))


def last_set_up(device: str) -> dict[str, Any]:
    found = LastSetUp.objects.filter(device=device).first()
    return found.form if found else {}


def remember_set_up(device: str, plan: Plan) -> None:
    latest = {"form": plan.form_values, "seen_at": timezone.now()}
    LastSetUp.objects.update_or_create(latest, None, device=device)


@transaction.atomic
def forget(device: str, name: str) -> None:
    Regular.objects.filter(**_identity(device, name)).delete()
    for last in LastSetUp.objects.filter(device=device):
        last.form["players"] = [n for n in last.form["players"] if key_of(n) != key_of(name)]
        last.save()


@transaction.atomic
def forget_all(device: str) -> None:
    Regular.objects.filter(device=device).delete()
    LastSetUp.objects.filter(device=device).delete()


def forget_lost_devices(now: datetime) -> None:
    for model in (Regular, LastSetUp):
        model.objects.filter(seen_at__lt=now - devices.LIFETIME).delete()
