"""Rules as data. Everything in which two games' rules differ is a value of `Variant`."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.challenges import CHALLENGES
from engine.shapes import SHAPES, Cells

LINES_PER_LEVEL = 10


class RulesError(ValueError):
    """No game has this combination of name, speed, steadiness and challenge."""


@dataclass(frozen=True, slots=True)
class Speed:
    """How one speed sets the level, and how the level sets the time per row."""

    first_interval: int
    least_interval: int = 0
    first_level: int = 1
    last_level: int | None = None


@dataclass(frozen=True, slots=True)
class Variant:
    """One game, with all of its speeds."""

    title: str
    speeds: Mapping[str, Speed]
    default_speed: str
    may_be_steady: bool
    speed_up: float
    row_points: tuple[int, int, int, int]
    combo_bonus: bool
    kicks: Mapping[str, Cells]
    lock_delay: int
    adjustments: int
    clear_time: int


_NUDGES = ((0, 0), (1, 0), (-1, 0), (0, -1))

BLOCK_FALL = Variant(
    title="Block Fall",
    speeds={
        "relaxed": Speed(1100, first_level=2, last_level=2),
        "standard": Speed(1100, last_level=15),
        "expert": Speed(1100, first_level=6, last_level=15),
    },
    default_speed="standard",
    may_be_steady=False,
    speed_up=0.85,
    row_points=(50, 150, 350, 800),
    combo_bonus=True,
    kicks=dict.fromkeys(SHAPES, _NUDGES) | {"I": (*_NUDGES, (2, 0), (-2, 0))},
    lock_delay=500,
    adjustments=10,
    clear_time=200,
)
BLOCK_DROP = Variant(
    title="Block Drop",
    speeds={
        "slow": Speed(1000, least_interval=600),
        "normal": Speed(700, least_interval=250),
        "fast": Speed(400, least_interval=100),
    },
    default_speed="normal",
    may_be_steady=True,
    speed_up=0.92,
    row_points=(100, 300, 500, 800),
    combo_bonus=False,
    kicks=dict.fromkeys(SHAPES, _NUDGES),
    lock_delay=500,
    adjustments=5,
    clear_time=400,
)
VARIANTS = {"fall": BLOCK_FALL, "drop": BLOCK_DROP}


@dataclass(frozen=True, slots=True)
class Rules:
    """A game at one speed. Make one with `rules_for`, which checks the names."""

    game: str
    speed: str
    steady: bool
    challenge: str = ""
    """A key of `CHALLENGES`, or empty for the game itself."""

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.game]

    def level(self, lines: int) -> int:
        speed = self.variant.speeds[self.speed]
        level = speed.first_level + lines // LINES_PER_LEVEL
        return level if speed.last_level is None else min(level, speed.last_level)

    def interval(self, level: int) -> int:
        """Milliseconds that a piece takes to fall one row."""
        speed = self.variant.speeds[self.speed]
        if self.steady:
            return speed.first_interval
        quickened = speed.first_interval * self.variant.speed_up ** (level - 1)
        return max(speed.least_interval, round(quickened))

    def points(self, rows: int, combo: int, level: int) -> int:
        """What clearing `rows` pays, for the `combo`-th clearing piece in a row."""
        base = self.variant.row_points[rows - 1]
        if self.variant.combo_bonus and combo >= 2:
            base = base * 3 // 2
        return base * level


def rules_for(
    game: str, speed: str | None = None, steady: bool = False, challenge: str = ""
) -> Rules:
    """The rules of `game` at `speed`, or at its default speed."""
    variant = VARIANTS.get(game)
    if variant is None:
        raise RulesError(f"unknown game {game!r:.40}; the games are {', '.join(VARIANTS)}")
    if speed is None:
        speed = variant.default_speed
    if speed not in variant.speeds:
        speeds = ", ".join(variant.speeds)
        raise RulesError(f"{variant.title} has no speed {speed!r:.40}; its speeds are {speeds}")
    if steady and not variant.may_be_steady:
        raise RulesError(f"{variant.title} has no steady speeds")
    if challenge and challenge not in CHALLENGES:
        known = ", ".join(CHALLENGES)
        raise RulesError(f"unknown challenge {challenge!r:.40}; the challenges are {known}")
    return Rules(game, speed, steady, challenge)
