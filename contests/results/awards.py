"""Chooses one award for each player, true of how they played. Pure: the figures are passed in.

Every award and kind word "rests" (cannot be given) in one of each three contests that a player has.
So nobody gets the same three times running, and their earlier awards need not be known.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple, TypeVar

from games.review.figures import Figures

_Player = TypeVar("_Player")

# A few quick drops are not yet a pace.
_PIECES_FOR_A_PACE = 10
# A turn below both of these is weak, and quoting its figures would embarrass its player.
_ENOUGH_ROWS, _ENOUGH_PIECES = 3, 40

KIND_WORD = "kind word"
# With a third of them resting, there is still one for each player of a full contest.
KIND_WORD_COUNT = 12


class Record(NamedTuple):
    """A player's counted turns, their sum, and the same from their last such contest tonight."""

    turns: Sequence[Figures]
    played: int = 0
    played_before: int | None = None
    contests_before: int = 0
    """How many contests they have played before this one tonight, with any settings."""


class Award(NamedTuple):
    kind: str
    # For a kind word, which one it is.
    figure: int
    # Whether the figure beats everyone else's. Only then may its title be a superlative.
    is_best: bool


def _improvement(record: Record) -> int:
    return 0 if record.played_before is None else max(0, record.played - record.played_before)


def _pace(record: Record) -> int:
    pieces = sum(turn.pieces for turn in record.turns)
    duration = sum(turn.duration for turn in record.turns)
    return pieces * 60_000 // duration if duration and pieces >= _PIECES_FOR_A_PACE else 0


def _first_clear(record: Record) -> int:
    """The quickest time to a first cleared row, in seconds rounded up. 0 if there was none."""
    times = [turn.first_clear_at for turn in record.turns if turn.first_clear_at is not None]
    return max(1, -(-min(times) // 1000)) if times else 0


def _most(figure: Callable[[Figures], int], at_least: int = 1) -> Callable[[Record], int]:
    return lambda record: max((n for n in map(figure, record.turns) if n >= at_least), default=0)


def _total(figure: Callable[[Figures], int], at_least: int = 1) -> Callable[[Record], int]:
    return lambda record: total if (total := sum(map(figure, record.turns))) >= at_least else 0


# The most worth telling first. A figure of 0, or one too small to be proud of, earns nothing.
MEASURES: dict[str, Callable[[Record], int]] = {
    "improved": _improvement,
    "quads": _total(lambda turn: turn.clears[3]),
    "escape": _most(lambda turn: turn.escape),
    "combo": _most(lambda turn: turn.longest_combo, at_least=2),
    "rows": _total(lambda turn: turn.rows, at_least=_ENOUGH_ROWS),
    "pace": _pace,
    "clear": _most(lambda turn: turn.best_clear),
    "tidy": _most(lambda turn: turn.tidiest_run, at_least=5),
    "start": _first_clear,
    "drops": _total(lambda turn: turn.drop_points, at_least=100),
    "pieces": _total(lambda turn: turn.pieces, at_least=_ENOUGH_PIECES),
}
_LOWER_IS_BETTER = {"start"}
# The kinds that rest in each contest in turn. In the first there is nothing to improve on anyway.
_RESTING = (
    {"improved"},
    {"quads", "combo", "pace", "start", "pieces"},
    {"escape", "rows", "clear", "tidy", "drops"},
)


def awards(records: Mapping[_Player, Record]) -> dict[_Player, Award]:
    """Gives each player the best award that is left for them, avoiding repeats where possible."""
    earned = {player: _earned(player, records) for player in records}
    holders: dict[str, _Player] = {}

    def place(player: _Player, tried: set[str]) -> bool:
        """Gives the player a free kind, or one whose holder can move to another. True if so."""
        kinds = [award.kind for award in earned[player]]
        for kind in sorted(kinds, key=holders.__contains__):
            if kind not in tried:
                tried.add(kind)
                if kind not in holders or place(holders[kind], tried):
                    holders[kind] = player
                    return True
        return False

    # Only one player can be best at a thing, so those who are choose first and never clash.
    for player in sorted(records, key=lambda player: not any(a.is_best for a in earned[player])):
        place(player, set())
    held = {player: kind for kind, player in holders.items()}
    given: dict[_Player, Award] = {}
    for player, options in earned.items():
        if options:
            # A true award that somebody else has too is better than none.
            given[player] = next((a for a in options if a.kind == held.get(player)), options[0])
        else:
            given[player] = _kind_word(records[player], taken=given.values())
    return given


def _kind_word(record: Record, taken: Collection[Award]) -> Award:
    """The first kind word that is neither resting nor taken. The order moves with each contest."""
    before = record.contests_before
    # Five has no factor in common with their number, so every word gets its turn at the start.
    numbers = ((5 * before + step) % KIND_WORD_COUNT for step in range(KIND_WORD_COUNT))
    words = [Award(KIND_WORD, n, is_best=False) for n in numbers if n % 3 != (before + 2) % 3]
    return next((word for word in words if word not in taken), words[0])


def _open_kinds(record: Record) -> set[str]:
    """The kinds that are not resting, and would do the player credit."""
    turns = record.turns
    is_weak = all(turn.rows < _ENOUGH_ROWS and turn.pieces < _ENOUGH_PIECES for turn in turns)
    kinds = {"improved"} if is_weak else set(MEASURES)
    if not any(sum(turn.clears[1:]) for turn in turns):
        # One row at a time is no big moment, whatever it paid.
        kinds.discard("clear")
    return kinds - _RESTING[record.contests_before % len(_RESTING)]


def _earned(player: _Player, records: Mapping[_Player, Record]) -> list[Award]:
    """The player's possible awards, those in which they stand highest first."""
    found, open_kinds = [], _open_kinds(records[player])
    for kind, measure in MEASURES.items():
        if kind in open_kinds and (figure := measure(records[player])):
            sign = -1 if kind in _LOWER_IS_BETTER else 1
            others = [measure(record) for other, record in records.items() if other != player]
            behind = sum(sign * other >= sign * figure for other in others if other)
            found.append((behind, Award(kind, figure, is_best=not behind)))
    found.sort(key=lambda entry: entry[0])
    return [award for _, award in found]
