"""One game in progress. The same rules, seed and actions always give the same game."""

from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Any, Self

from engine.bag import Queue
from engine.challenges import CHALLENGES, Challenge, Landing
from engine.layouts import Dice
from engine.rules import Rules, rules_for
from engine.shapes import CELLS, SPAWNS, Cells
from engine.well import HIDDEN_ROWS, Well

# Points for each row that the piece drops.
HARD_DROP_POINTS = 2
PLAYER_ACTIONS = ("left", "right", "rotate_cw", "rotate_ccw", "soft_drop", "hard_drop", "hold")
ACTIONS = (*PLAYER_ACTIONS, "restart")

# Version 2 adds a challenge. A game without one is still written as version 1.
SNAPSHOT_VERSION, CHALLENGE_SNAPSHOT_VERSION = 1, 2
# For each version, what turns its snapshots into today's. None is ever taken away.
SNAPSHOT_READERS: dict[int, Callable[[Mapping[str, Any]], Mapping[str, Any]]] = {
    1: lambda snapshot: {**snapshot, "challenge": "", "wells": 0, "marks": []},
    2: dict,
}
# Snapshot key -> attribute. The keys are a stored format; the attributes are free to change.
_SNAPSHOT_FIELDS = {
    "time": "time",
    "score": "score",
    "lines": "lines",
    "combo": "combo",
    "placed": "placed",
    "cleared": "cleared",
    "hold": "hold",
    "can_hold": "can_hold",
    "over": "over",
    "shape": "_shape",
    "x": "_x",
    "y": "_y",
    "turn": "_turn",
    "lowest": "_lowest",
    "adjustments": "_adjustments",
    "fall_at": "_fall_at",
    "lock_at": "_lock_at",
    "rows_paid": "_rows_paid",
    "rows_owed": "_rows_owed",
}
_snapshot_values = attrgetter(*_SNAPSHOT_FIELDS.values())


class Game:
    """The state and moves of one game. It reads no clock: times are whole ms of game time."""

    def __init__(self, rules: Rules, seed: str) -> None:
        self.rules = rules
        self.seed = seed
        self.time = 0
        self.score = 0
        self.lines = 0
        self.combo = 0
        self.placed = 0
        self.cleared: list[int] = []
        self.hold: str | None = None
        self.can_hold = True
        self.over = False
        self._rows_paid = self._rows_owed = 0
        self._variant = rules.variant
        self.wells = 0
        """How many wells of its challenge have been finished."""
        self.marks: Cells = ()
        """The cells that its challenge still wants covered."""
        self.goal_points = 0
        """What the last piece earned from its challenge. No snapshot has it."""
        self._challenge = challenge = CHALLENGES.get(rules.challenge)
        self.has_game_points = not challenge or challenge.has_game_points
        self._well = Well()
        if challenge:
            self._lay_out(challenge)
        self._queue = self._queue_from(0)
        self._set_level()
        self._bring_on(self._queue.deal())

    @property
    def board(self) -> list[str]:
        """The visible rows, top first, without the piece in the air."""
        return self._well.rows[HIDDEN_ROWS:]

    @property
    def next(self) -> list[str]:
        return self._queue.preview()

    @property
    def active(self) -> dict[str, Any] | None:
        if self.over:
            return None
        return {"shape": self._shape, "x": self._x, "y": self._y, "turn": self._turn}

    @property
    def ghost(self) -> int | None:
        """The y at which the piece in the air would land."""
        if self.over:
            return None
        return self._well.landing(self._shape, self._x, self._y, self._turn)

    @property
    def due(self) -> int:
        """The time of the next fall or lock. Until then only an action changes anything."""
        if self._rests and self._lock_at is not None and self._lock_at < self._fall_at:
            return self._lock_at
        return self._fall_at

    @property
    def locks_at(self) -> int | None:
        """When the piece will lock if it is left alone. None while it is in the air."""
        return self._lock_at if self._rests else None

    def advance(self, time: int) -> None:
        """Run every fall and lock that is due by `time`. A game that ends stops its clock."""
        if time < self.time:
            raise ValueError(f"time cannot go back from {self.time} to {time}")
        while not self.over:
            due = self.due
            if due > time:
                self.time = time
                return
            self.time = due
            if due == self._fall_at:
                self._fall()
            else:
                self._lock()

    def apply(self, time: int, action: str) -> None:
        """Advance to `time`, then act."""
        if action not in ACTIONS:
            raise ValueError(f"unknown action {action!r:.40}")
        self.advance(time)
        if self.over:
            return
        match action:
            case "left":
                self._try_pose(self._x - 1, self._y, self._turn)
            case "right":
                self._try_pose(self._x + 1, self._y, self._turn)
            case "soft_drop":
                self._soft_drop()
            case "rotate_cw":
                self._rotate(1)
            case "rotate_ccw":
                self._rotate(-1)
            case "hard_drop":
                self._hard_drop()
            case "hold":
                self._swap_with_hold()
            case "restart":
                # Rows already paid for pay nothing again, so that reloading earns nothing.
                self._rows_owed = self._rows_paid
                self._spawn(self._shape)

    def result(self) -> dict[str, Any]:
        """Where the game stands, in the form that `python -m engine` prints."""
        return {
            "score": self.score,
            "lines": self.lines,
            "level": self.level,
            "placed": self.placed,
            "hold": self.hold,
            "next": self.next,
            "active": self.active,
            "over": self.over,
            "board": self.board,
            **(
                {"challenge": self.rules.challenge, "figure": self.score} if self._challenge else {}
            ),
        }

    def snapshot(self) -> dict[str, Any]:
        """Everything that `restore` needs, as JSON-ready data. It includes the seed."""
        snapshot = {
            "version": SNAPSHOT_VERSION,
            "game": self.rules.game,
            "speed": self.rules.speed,
            "steady": self.rules.steady,
            "seed": self.seed,
            "dealt": self._queue.dealt,
            "rows": self._well.rows.copy(),
            **dict(zip(_SNAPSHOT_FIELDS, _snapshot_values(self), strict=True)),
        }
        if self._challenge:
            snapshot |= {"version": CHALLENGE_SNAPSHOT_VERSION, "challenge": self.rules.challenge}
            snapshot |= {"wells": self.wells, "marks": [list(mark) for mark in self.marks]}
        return snapshot

    @classmethod
    def restore(cls, snapshot: Mapping[str, Any]) -> Self:
        version = snapshot.get("version")
        if not isinstance(version, int) or version not in SNAPSHOT_READERS:
            raise ValueError(f"unknown snapshot version {version!r}")
        snapshot = SNAPSHOT_READERS[version](snapshot)
        rules = rules_for(*(snapshot[key] for key in ("game", "speed", "steady", "challenge")))
        game = cls(rules, snapshot["seed"])
        for key, attribute in _SNAPSHOT_FIELDS.items():
            setattr(game, attribute, snapshot[key])
        game._well = Well(snapshot["rows"])
        game._queue = game._queue_from(snapshot["dealt"])
        game.wells, game.marks = snapshot["wells"], tuple((x, y) for x, y in snapshot["marks"])
        game._set_level()
        game._rests = not game._well.fits(game._shape, game._x, game._y + 1, game._turn)
        return game

    def _queue_from(self, dealt: int) -> Queue:
        shapes = self._challenge and self._challenge.shapes
        return Queue(self.seed, dealt, Dice(f"{self.seed}:shape").pick(shapes) if shapes else "")

    def _lay_out(self, challenge: Challenge) -> None:
        rows, self.marks = challenge.lay_out(Dice(f"{self.seed}:well:{self.wells}"))
        self._well = Well(rows)

    def _pay(self, points: int) -> None:
        if self.has_game_points:
            self.score += points

    def _set_level(self) -> None:
        self.level = self.rules.level(self.lines)
        self._interval = self.rules.interval(self.level)

    def _bring_on(self, shape: str, wait: int = 0) -> None:
        self._rows_paid = self._rows_owed = 0
        self._spawn(shape, wait)

    def _spawn(self, shape: str, wait: int = 0) -> None:
        self._shape = shape
        self._x, self._y = SPAWNS[shape]
        self._turn = 0
        self._lowest = self._y
        self._adjustments = self._variant.adjustments
        self._lock_at: int | None = None
        self._fall_at = self.time + self._interval + wait
        if self._well.fits(shape, self._x, self._y, 0):
            self._settle()
        else:
            self.over = True

    def _settle(self) -> None:
        y = self._y
        if y > self._lowest:
            self._lowest = y
            self._lock_at = None
        self._rests = not self._well.fits(self._shape, self._x, y + 1, self._turn)
        if self._rests:
            if self._lock_at is None:
                self._lock_at = self.time + self._variant.lock_delay
            elif self._lock_at <= self.time:
                self._lock()

    def _fall(self) -> None:
        if not self._rests:
            self._y += 1
        self._fall_at = self.time + self._interval
        self._settle()

    def _try_pose(self, x: int, y: int, turn: int) -> bool:
        if not self._well.fits(self._shape, x, y, turn):
            return False
        if self._rests and self._adjustments:
            self._adjustments -= 1
            self._lock_at = None
        self._x, self._y, self._turn = x, y, turn
        self._settle()
        return True

    def _rotate(self, quarters: int) -> None:
        turn = (self._turn + quarters) % 4
        for dx, dy in self._variant.kicks[self._shape]:
            if self._try_pose(self._x + dx, self._y + dy, turn):
                return

    def _soft_drop(self) -> None:
        if self._rests:
            return
        if self._rows_owed:
            self._rows_owed -= 1
        else:
            self._rows_paid += 1
            self._pay(1)
        self._fall()

    def _hard_drop(self) -> None:
        landing = self._well.landing(self._shape, self._x, self._y, self._turn)
        self._pay(HARD_DROP_POINTS * max(0, landing - self._y - self._rows_owed))
        self._y = landing
        self._lock()

    def _swap_with_hold(self) -> None:
        if self.can_hold:
            self.can_hold = False
            held, self.hold = self.hold, self._shape
            self._bring_on(held or self._queue.deal())

    def _lock(self) -> None:
        before, wells = self.board if self._challenge else [], self.wells
        self.cleared = self._well.add(self._shape, self._x, self._y, self._turn)
        if self.cleared:
            self.combo += 1
            self._pay(self.rules.points(len(self.cleared), self.combo, self.level))
            self.lines += len(self.cleared)
            self._set_level()
        else:
            self.combo = 0
        if self._challenge:
            self._judge(self._challenge, before)
        self.can_hold = True
        self.placed += 1
        has_changed = self.cleared or self.wells != wells
        self._bring_on(self._queue.deal(), self._variant.clear_time if has_changed else 0)

    def _judge(self, challenge: Challenge, before: list[str]) -> None:
        """Scores the piece that has just locked, and replaces the well if the piece finished it."""
        cells = tuple((self._x + x, self._y + y) for x, y in CELLS[self._shape][self._turn])
        landing = Landing(before, self.board, cells, len(self.cleared), self.combo, self.marks)
        self.goal_points = challenge.points(landing, self.placed)
        self.marks = tuple(mark for mark in self.marks if mark not in cells)
        if challenge.is_finished(landing):
            self.wells += 1
            self._lay_out(challenge)
        self.score += self.goal_points
