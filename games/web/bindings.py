"""Which keys do what. Each action has two slots, and an empty string leaves one free."""

import re
from collections.abc import Mapping
from typing import Any

# A word is a physical key, by its `KeyboardEvent.code`. A lone letter is whichever key types it:
# the rules name those by letter, so they are found by letter on every layout.
DEFAULT_KEYS = {
    "left": ["ArrowLeft", "KeyA"],
    "right": ["ArrowRight", "KeyD"],
    "rotate_cw": ["ArrowUp", "KeyW"],
    "rotate_ccw": ["z", ""],
    "soft_drop": ["ArrowDown", "KeyS"],
    "hard_drop": ["Space", ""],
    "hold": ["c", ""],
    "pause": ["p", ""],
    "restart": ["KeyR", ""],
}
_KEY = re.compile("[a-z]?|[A-Z][A-Za-z0-9]{1,31}")


def check(changes: Any) -> None:
    """Validates changes to key bindings, or raises ValueError. Null leaves a slot as it is."""
    if not isinstance(changes, dict) or changes.keys() - DEFAULT_KEYS.keys():
        raise ValueError(f"keys must be an object with some of {', '.join(DEFAULT_KEYS)}.")
    taken: dict[str, str] = {}
    for action, slots in changes.items():
        if not (isinstance(slots, list) and len(slots) == 2 and all(map(_is_key, slots))):
            raise ValueError(f'{action} needs two key codes, such as ["KeyJ", ""].')
        for key in filter(None, slots):
            if taken.setdefault(key, action) != action:
                raise ValueError(f"{key} cannot do both {taken[key]} and {action}.")


def changed(
    keys: Mapping[str, list[str]], changes: Mapping[str, list[str | None]]
) -> dict[str, list[str]]:
    """The bindings after `changes`. Like `keys`, it holds only those that are not the default.

    A key that is put in one slot leaves any other, where another tab may have put it.
    """
    taken = {key for slots in changes.values() for key in slots}
    result = {}
    for action, default in DEFAULT_KEYS.items():
        kept = ["" if key in taken else key for key in keys.get(action, default)]
        pairs = zip(kept, changes.get(action, [None, None]), strict=True)
        if (slots := [old if new is None else new for old, new in pairs]) != default:
            result[action] = slots
    return result


def _is_key(value: Any) -> bool:
    return value is None or (isinstance(value, str) and _KEY.fullmatch(value) is not None)
