"""Preferences for display and controls. The engine knows none, so they may change mid-session."""

import json
from typing import Any

from django.http import HttpRequest

from games.models import Player
from games.web import bindings

# The first value of each is its default.
CHOICES: dict[str, tuple[Any, ...]] = {
    "hold": (False, True),
    "ghost": (True, False),
    "preview": (3, 2, 1),
    "race_best": (True, False),
    "sound": (False, True),
    "gentle": (False, True),
    "mirrored": (False, True),
}
# In milliseconds, with null for the preset's. Two held keys at the shortest make 100 messages a
# second, which is half of what a socket may send.
TIMINGS = {
    "repeat_delay": range(50, 501),
    "repeat_interval": range(20, 201),
    "soft_drop_interval": range(20, 201),
}
_DEFAULTS: dict[str, Any] = {
    **{name: values[0] for name, values in CHOICES.items()},
    **dict.fromkeys(TIMINGS),
    "keys": {},
}
_SUIT_ONE_PAIR_OF_HANDS = ("gentle", "mirrored", "keys", *TIMINGS)


def preferences_of(player: Player | None) -> dict[str, Any]:
    return _DEFAULTS | (player.preferences if player else {})


def lent_by(host: Player | None) -> dict[str, Any]:
    """A contest player's starting preferences: the host's, but with default controls."""
    return preferences_of(host) | {name: _DEFAULTS[name] for name in _SUIT_ONE_PAIR_OF_HANDS}


def changes_in(request: HttpRequest) -> dict[str, Any]:
    """The validated preference changes in a request's JSON. Raises ValueError with the cause."""
    if request.content_type == "multipart/form-data":
        raise ValueError("Send a JSON object, not a form.")
    try:
        changes = json.loads(request.body)
    except RecursionError:
        raise ValueError("The JSON is nested too deeply.") from None
    if not isinstance(changes, dict):
        raise ValueError("Send a JSON object.")
    for name, value in changes.items():
        _check(name, value)
    return changes


def changed(stored: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    if "keys" in changes:
        changes = changes | {"keys": bindings.changed(stored.get("keys", {}), changes["keys"])}
    return stored | changes


def _check(name: str, value: Any) -> None:
    if name in CHOICES:
        if type(value) is not type(CHOICES[name][0]) or value not in CHOICES[name]:
            raise ValueError(f"{name} must be one of {CHOICES[name]}.".lower())
    elif name in TIMINGS:
        span = TIMINGS[name]
        if value is not None and (type(value) is not int or value not in span):
            raise ValueError(f"{name} must be null or a whole number from {span[0]} to {span[-1]}.")
    elif name == "keys":
        bindings.check(value)
    else:
        raise ValueError(f"The preferences are {', '.join(_DEFAULTS)}.")
