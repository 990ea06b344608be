"""Display preferences. The engine knows nothing of them, so they may change mid-session."""

import json
from typing import Any

from django.http import HttpRequest

from games.models import Player

# The first value of each is its default.
CHOICES: dict[str, tuple[Any, ...]] = {
    "hold": (False, True),
    "ghost": (True, False),
    "preview": (3, 2, 1),
    "sound": (False, True),
    "gentle": (False, True),
    "mirrored": (False, True),
}


def preferences_of(player: Player | None) -> dict[str, Any]:
    defaults = {name: values[0] for name, values in CHOICES.items()}
    return defaults | (player.preferences if player else {})


def lent_by(host: Player | None) -> dict[str, Any]:
    """What a contest's players start from. What suits the host's hands is not passed on."""
    return preferences_of(host) | {name: CHOICES[name][0] for name in ("gentle", "mirrored")}


def changes_in(request: HttpRequest) -> dict[str, Any]:
    """Raises ValueError, with the cause."""
    if request.content_type == "multipart/form-data":
        raise ValueError("Send a JSON object, not a form.")
    try:
        changes = json.loads(request.body)
    except RecursionError:
        raise ValueError("The JSON is nested too deeply.") from None
    if not isinstance(changes, dict):
        raise ValueError("Send a JSON object.")
    for name, value in changes.items():
        if name not in CHOICES:
            raise ValueError(f"The preferences are {', '.join(CHOICES)}.")
        if type(value) is not type(CHOICES[name][0]) or value not in CHOICES[name]:
            raise ValueError(f"{name} must be one of {CHOICES[name]}.".lower())
    return changes
