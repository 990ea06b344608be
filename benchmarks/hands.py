"""Players at a real keyboard. Like people, they go by the screen and never wait for the server."""

import random
from typing import Any

from engine import rules_for
from engine.well import HIDDEN_ROWS, Well
from tests.support.chromium import KEYS
from tests.support.strategy import plan

KEY_GAP_MS = 125
# From seeing a piece land to pressing a key. The rules allow 500, and a call takes up to 25.
LATE_MS = (150, 450)

_KICKS = rules_for("fall").variant.kicks
_UNDO = {"left": "right", "right": "left", "rotate_cw": "rotate_ccw"}
_SHOWS = """(placed) => {
    const shows = JSON.parse(document.querySelector("#well").dataset.shows || "{}");
    return !shows.active || shows.placed !== placed || %s;
}"""


def stamped(board: list[str], piece: dict[str, Any]) -> list[str] | None:
    """The board once the piece has locked where it is, or None if it cannot be there."""
    well = Well(board)
    if not well.fits(**piece):
        return None
    well.add(**piece)
    return well.rows[HIDDEN_ROWS:]


def _has_room(board: list[str], piece: dict[str, Any], action: str) -> bool:
    shape, x, y, turn = piece["shape"], piece["x"], piece["y"], piece["turn"]
    offsets = {"left": [(-1, 0)], "right": [(1, 0)], "hard_drop": [(0, 0)]}.get(action)
    turn = (turn + {"rotate_cw": 1, "rotate_ccw": 3}.get(action, 0)) % 4
    return any(Well(board).fits(shape, x + dx, y + dy, turn) for dx, dy in offsets or _KICKS[shape])


class Dropper:
    """Steers each piece at eight keys a second, and drops it."""

    def __init__(self, device: Any, seed: int) -> None:
        self.device = device
        self.random = random.Random(seed)
        self.board: list[str] = device.state["board"]
        self.placed = 0
        self.late_keys = 0

    def play(self, pieces: int) -> None:
        device = self.device
        goal = device.state["placed"] + pieces
        while device.state["phase"] == "playing" and device.state["placed"] < goal:
            shown = device.shown()
            self.placed = shown["placed"]
            if self.placed == device.state["placed"]:
                self.board = device.state["board"]
            if shown["active"]:
                for action in plan(self.board, shown["active"])[:-1]:
                    self.press([action], KEY_GAP_MS)
                self.finish()

    def finish(self) -> None:
        if pressed := self.press(["hard_drop"], KEY_GAP_MS):
            _, shown = pressed
            self.board = stamped(self.board, shown["active"] | {"y": shown["ghost"]}) or self.board

    def press(self, choices: list[str], after_ms: float) -> tuple[str, dict[str, Any]] | None:
        """One of the choices that the screen has room for, if it still shows the same piece."""
        self.device.page.wait_for_timeout(after_ms - 25)
        shown = self.device.shown()
        if shown["placed"] != self.placed or not shown["active"]:
            return None
        possible = [each for each in choices if _has_room(self.board, shown["active"], each)]
        if not possible:
            return None
        action = self.random.choice(possible)
        self.device.page.keyboard.press(KEYS[action])
        return action, shown


class Slider(Dropper):
    """Lets each piece land, slides or turns it late, thinks better of that, and lets it lock."""

    def finish(self) -> None:
        page = self.device.page
        # At level 1 a piece would take 20 seconds to come down by itself.
        if self.device.state["level"] < 15:
            page.keyboard.down(KEYS["soft_drop"])
        page.wait_for_function(_SHOWS % "shows.active.y === shows.ghost", arg=self.placed)
        page.keyboard.up(KEYS["soft_drop"])
        if pressed := self.press(list(_UNDO), self.random.uniform(*LATE_MS)):
            undone = self.press([_UNDO[pressed[0]]], self.random.uniform(*LATE_MS))
            self.late_keys += 2 if undone else 1
        page.wait_for_function(_SHOWS % "false", arg=self.placed)
