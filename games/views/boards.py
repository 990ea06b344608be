"""What a page needs to know in order to draw a game, and to play it."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from engine import rules_for
from engine.shapes import CELLS, SPAWNS
from games.catalog import Entry
from games.web.bindings import DEFAULT_KEYS
from games.web.preferences import TIMINGS

_ALWAYS_ON = {"hold": True, "ghost": True, "preview": 3}
_TIMING_LABELS = {
    "repeat_delay": _("Wait before repeating"),
    "repeat_interval": _("Time between moves"),
    "soft_drop_interval": _("Time for each row down"),
}
# The labels for actions that have no button on the game's pad.
_LABELS = {
    "left": _("Left"),
    "right": _("Right"),
    "rotate_cw": _("Rotate"),
    "rotate_ccw": _("Turn back"),
    "soft_drop": _("Soft drop"),
    "hard_drop": _("Hard drop"),
    "hold": _("Hold"),
    "pause": _("Pause"),
    "restart": _("Restart a solo round"),
}


def geometry(entry: Entry) -> dict[str, Any]:
    """A game's shapes and kicks as data, so that the page's scripts hold no copy of the rules."""
    rules = rules_for(entry.key)
    return {
        "cells": CELLS,
        "spawns": SPAWNS,
        "kicks": entry.rules.kicks,
        "clearTime": entry.rules.clear_time,
        "comboFactor": rules.points(4, 2, 1) / rules.points(4, 1, 1),
    }


def play_context(
    entry: Entry, socket: str, preferences: dict[str, Any], **extras: Any
) -> dict[str, Any]:
    return {
        "entry": entry,
        "time_limit": None,
        "piece_limit": None,
        "sliders": [(name, label, TIMINGS[name]) for name, label in _TIMING_LABELS.items()],
        "commands": {name: entry.pad.labels.get(name) or _LABELS[name] for name in DEFAULT_KEYS},
        "page": {
            "socket": socket,
            "geometry": geometry(entry),
            "speedLabels": entry.speed_labels,
            "gestures": entry.gestures,
            "pausesOutOfSight": entry.pause_rules.pauses_out_of_sight,
            "fixed": {name: on for name, on in _ALWAYS_ON.items() if name not in entry.settings},
            "preferences": preferences,
            "defaultKeys": DEFAULT_KEYS,
            **extras,
        },
    }
