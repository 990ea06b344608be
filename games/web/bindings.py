"""Which keys do what. Each action has two slots, and an empty string leaves one free."""

import re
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


def check(changed: Any) -> None:
    """`changed` holds the actions that differ from the defaults. Raises ValueError with a cause."""
    if not isinstance(changed, dict) or changed.keys() - DEFAULT_KEYS.keys():
        raise ValueError(f"keys must be an object with some of {', '.join(DEFAULT_KEYS)}.")
    taken: dict[str, str] = {}
    for action, slots in (DEFAULT_KEYS | changed).items():
        if not (isinstance(slots, list) and len(slots) == 2 and all(map(_is_key, slots))):
            raise ValueError(f'{action} needs two key codes, such as ["KeyJ", ""].')
        for key in filter(None, slots):
            if taken.setdefault(key, action) != action:
                raise ValueError(f"{key} cannot do both {taken[key]} and {action}.")


def _is_key(value: Any) -> bool:
    return isinstance(value, str) and _KEY.fullmatch(value) is not None
