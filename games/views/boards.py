"""What a page needs to know in order to draw a game, and to play it."""

from typing import Any

from engine.shapes import CELLS, SPAWNS
from games.catalog import Entry

_ALWAYS_ON = {"hold": True, "ghost": True, "preview": 3}


def geometry(entry: Entry) -> dict[str, Any]:
    """Shapes and kicks go to the page as data, so that it holds no copy of the rules."""
    return {
        "cells": CELLS,
        "spawns": SPAWNS,
        "kicks": entry.rules.kicks,
        "clearTime": entry.rules.clear_time,
        "paysForCombos": entry.rules.combo_bonus,
    }


def play_context(
    entry: Entry, socket: str, preferences: dict[str, Any], **extras: Any
) -> dict[str, Any]:
    return {
        "entry": entry,
        "page": {
            "socket": socket,
            "geometry": geometry(entry),
            "speedLabels": entry.speed_labels,
            "gestures": entry.gestures,
            "pausesOutOfSight": entry.habits.pauses_out_of_sight,
            "fixed": {name: on for name, on in _ALWAYS_ON.items() if name not in entry.settings},
            "preferences": preferences,
            **extras,
        },
    }
