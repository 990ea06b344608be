"""Checks a stored session for damage before it is played on."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from engine import Game
from engine.shapes import SHAPES
from engine.well import COLUMNS, HIDDEN_ROWS, ROWS, STONE, Well
from games.play.log import EventLog
from games.play.saved import SavedSession

# Far above any real figure, and within what each database column and JSON encoder takes.
_COUNT, _LARGE = range(2**31), range(2**48)
_SPANS = {
    **dict.fromkeys(["lines", "combo", "placed", "dealt"], _COUNT),
    **dict.fromkeys(["adjustments", "rows_paid", "rows_owed"], _COUNT),
    **dict.fromkeys(["time", "score", "fall_at"], _LARGE),
    **dict.fromkeys(["y", "lowest"], range(-2 * HIDDEN_ROWS, ROWS)),
    "x": range(-4, COLUMNS),
    "turn": range(4),
}
_FIXED = ("game", "speed", "steady", "challenge", "seed")
_ROW = re.compile(f"[.{SHAPES}{STONE}]{{{COLUMNS}}}")


class DamagedError(ValueError):
    pass


@contextmanager
def reading(part: str) -> Iterator[None]:
    """Turns errors from parsing stored data into a DamagedError that names this `part`."""
    try:
        yield
    except DamagedError:
        raise
    except KeyError as error:
        raise DamagedError(f"its {part} lacks {error!s:.60}") from None
    except (
        ArithmeticError,
        AttributeError,
        LookupError,
        RecursionError,
        TypeError,
        ValueError,
    ) as error:
        raise DamagedError(f"its {part} is not valid: {error!s:.200}") from None


def validated_state(stored: Any) -> SavedSession:
    with reading("saved state"):
        state = SavedSession.from_dict(stored)
        _require("epoch", _within(state.epoch, _COUNT))
        _require("event_count", _within(state.event_count, _COUNT))
        game = Game.restore(state.game)
        _check_position(game, game.snapshot())
    return state


def check_continues(
    state: SavedSession, log: EventLog, earlier_state: SavedSession, earlier_log: EventLog
) -> None:
    """Raises DamagedError unless the newer copy is the same game, with only later inputs added."""
    with reading("log"):
        times = [time for time, _ in log.events(max(0, len(earlier_log) - 1))]
    times.append(state.game["time"])
    same_game = all(state.game.get(key) == earlier_state.game.get(key) for key in _FIXED)
    same_inputs = log.to_bytes().startswith(earlier_log.to_bytes())
    if not (same_game and same_inputs and times == sorted(times)):
        raise DamagedError("it does not follow on from the copy before")


def _check_position(game: Game, snapshot: dict[str, Any]) -> None:
    for name, span in _SPANS.items():
        _require(name, _within(snapshot[name], span))
    for name in ["steady", "can_hold", "over"]:
        _require(name, type(snapshot[name]) is bool)
    rows, lock_at = snapshot["rows"], snapshot["lock_at"]
    _require("rows", len(rows) == HIDDEN_ROWS + ROWS and all(map(_ROW.fullmatch, rows)))
    _require("rows", bool(game.rules.challenge) or STONE not in "".join(rows))
    _require("wells", _within(game.wells, _COUNT))
    _require(
        "marks", all(_within(x, range(COLUMNS)) and _within(y, range(ROWS)) for x, y in game.marks)
    )
    _require("hold", game.hold in {None, *SHAPES})
    _require("cleared", type(game.cleared) is list)
    _require("cleared", all(_within(row, _SPANS["y"]) for row in game.cleared))
    _require("lock_at", lock_at is None or _within(lock_at, _LARGE))
    _require("fall_at", game.over or game.due >= game.time)
    _require("the piece", game.active is None or Well(rows).fits(**game.active))


def _within(value: object, span: range) -> bool:
    return type(value) is int and value in span


def _require(name: str, holds: bool) -> None:
    if not holds:
        raise DamagedError(f"its saved state has an impossible value for {name}")
