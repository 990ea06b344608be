"""One award for each player, true of how they played. Pure: the figures are passed in."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from games.review.figures import Figures

_Player = TypeVar("_Player")

# A few quick drops are not yet a pace.
_PIECES_FOR_A_PACE = 10


class Record(NamedTuple):
    """A player's counted turns, their sum, and the same from their last such contest tonight."""

    turns: Sequence[Figures]
    played: int = 0
    played_before: int | None = None


class Award(NamedTuple):
    kind: str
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
    """In whole seconds, rounded up."""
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
    "rows": _total(lambda turn: turn.rows),
    "pace": _pace,
    "clear": _most(lambda turn: turn.best_clear),
    "tidy": _most(lambda turn: turn.tidiest_run, at_least=5),
    "start": _first_clear,
    "drops": _total(lambda turn: turn.drop_points, at_least=100),
    "pieces": _total(lambda turn: turn.pieces, at_least=10),
}
_LOWER_IS_BETTER = {"start"}
# For someone whose turns ended before much happened.
_LAST_RESORT = "turns"


def awards(records: Mapping[_Player, Record]) -> dict[_Player, Award]:
    """No two get the same kind if that can be helped, and each gets the best that is left."""
    earned = {player: _earned(player, records) for player in records}
    holders: dict[str, _Player] = {}

    def place(player: _Player, tried: set[str]) -> bool:
        """Take a free kind, or else one whose holder can move on to another."""
        kinds = [award.kind for award in earned[player] if award.kind != _LAST_RESORT]
        for kind in sorted(kinds, key=holders.__contains__):
            if kind not in tried:
                tried.add(kind)
                if kind not in holders or place(holders[kind], tried):
                    holders[kind] = player
                    return True
        return False

    # Only one player can be best at a thing, so those who are choose first and never clash.
    for player in sorted(records, key=lambda player: not earned[player][0].is_best):
        place(player, set())
    given = {player: kind for kind, player in holders.items()}
    # A true award that somebody else has too is better than none.
    return {
        player: next((a for a in options if a.kind == given.get(player)), options[0])
        for player, options in earned.items()
    }


def _earned(player: _Player, records: Mapping[_Player, Record]) -> list[Award]:
    """The player's possible awards, those in which they stand highest first."""
    found = []
    for kind, measure in MEASURES.items():
        if figure := measure(records[player]):
            sign = -1 if kind in _LOWER_IS_BETTER else 1
            others = [measure(record) for other, record in records.items() if other != player]
            behind = sum(sign * other >= sign * figure for other in others if other)
            found.append((behind, Award(kind, figure, is_best=not behind)))
    found.sort(key=lambda entry: entry[0])
    return [*(award for _, award in found), Award(_LAST_RESORT, len(records[player].turns), False)]
