"""What a page needs to know in order to draw a game."""

from typing import Any

from engine.rules import VARIANTS
from engine.shapes import CELLS, SPAWNS


def geometry(game: str) -> dict[str, Any]:
    """Shapes and kicks go to the page as data, so that it holds no copy of the rules."""
    variant = VARIANTS[game]
    return {
        "cells": CELLS,
        "spawns": SPAWNS,
        "kicks": variant.kicks,
        "clearTime": variant.clear_time,
        "paysForCombos": variant.combo_bonus,
    }


def play_context(
    game: str, socket: str, preferences: dict[str, Any], **extras: Any
) -> dict[str, Any]:
    return {
        "game": game,
        "variant": VARIANTS[game],
        "preferences": preferences,
        "page": {
            "game": game,
            "socket": socket,
            "geometry": geometry(game),
            "preferences": preferences,
            **extras,
        },
    }
