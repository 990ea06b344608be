"""The frames of an ended session, a window of time at once, so that seeking is quick."""

from bisect import bisect_left
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from engine import Game, Replay
from engine.well import height_of, holes_in, new_holes
from games.models import GameSession
from games.play.log import EventLog
from games.play.states import game_fields
from games.review.steps import steps
from games.review.verification import checked_replay

WINDOW_MS = 20_000

# The time line has this many places for marks, however long the session.
_PLACES = 150


class Mark(NamedTuple):
    """A piece that cleared rows, and the level that it led to if that was a new one."""

    time: int
    rows: int
    new_level: int | None


class Gap(NamedTuple):
    """A piece that covered a gap, and the cells that it shut in."""

    time: int
    piece: int
    cells: list[tuple[int, int]]


_Timed = TypeVar("_Timed", Mark, Gap)


class IndexedReplay:
    def __init__(self, replay: Replay) -> None:
        self.last_window = replay.duration // WINDOW_MS
        self.lock_times: list[int] = []
        # One entry a piece, like `lock_times`. Bytes, because many long replays may be cached.
        self.rows_cleared, self.heights = bytearray(), bytearray()
        self._marks: list[Mark] = []
        self.gaps: list[Gap] = []
        self.duration = replay.duration
        self._log = EventLog(replay.events)
        self._snapshots: list[dict[str, Any]] = []
        self._first_events = [
            bisect_left(replay.events, (window * WINDOW_MS, ""))
            for window in range(self.last_window + 2)
        ]
        game = Game(replay.rules, replay.seed)
        level, board, wells, holes = game.level, game.board, game.wells, holes_in(game.board)
        for window in range(self.last_window + 1):
            self._snapshots.append(game.snapshot())
            for _ in steps(game, *self._span(window)):
                if game.placed > len(self.lock_times):
                    self.lock_times.append(game.time)
                    self.rows_cleared.append(len(game.cleared))
                    self.heights.append(height_of(game.board))
                    if rows := len(game.cleared):
                        new_level = game.level if game.level != level else None
                        self._marks.append(Mark(game.time, rows, new_level))
                    holes_before, holes = holes, holes_in(game.board)
                    if holes > holes_before and game.wells == wells:
                        self.gaps.append(Gap(game.time, game.placed, new_holes(board, game.board)))
                    level, board, wells = game.level, game.board, game.wells

    def clears(self) -> list[Mark]:
        """The time line's marks for cleared rows. Of several in one place, the biggest is kept."""
        return self._one_to_a_place(sorted(self._marks, key=lambda mark: -mark.rows))

    def level_changes(self) -> list[Mark]:
        return self._one_to_a_place([mark for mark in self._marks if mark.new_level])

    def gap_marks(self) -> list[Gap]:
        return self._one_to_a_place(self.gaps)

    def frames(self, window: int) -> list[dict[str, Any]]:
        """One window's frames. The first is whole, and the others have their time and changes."""
        if not 0 <= window <= self.last_window:
            raise IndexError(window)
        game = Game.restore(self._snapshots[window])
        return _frames(game, steps(game, *self._span(window)))

    def excerpt(self, start: int, end: int, without: Collection[str]) -> list[dict[str, Any]]:
        """Frames from any time to any other. The last is at `end`, even if nothing changes then."""
        until = min(end, self.duration)
        game, first = self.start_of(start // WINDOW_MS)
        events = self._log.events(first, self._first_events[until // WINDOW_MS + 1])
        for _ in steps(game, [each for each in events if each[0] <= start], start):
            pass
        shown = [each for each in events if start < each[0] <= until]
        frames = _frames(game, steps(game, shown, until), without)
        return frames if frames[-1]["time"] == end else [*frames, {"time": end}]

    def start_of(self, window: int) -> tuple[Game, int]:
        """The game as the window begins, and the number of its next input."""
        return Game.restore(self._snapshots[window]), self._first_events[window]

    def event(self, number: int) -> tuple[int, str] | None:
        return next(iter(self._log.events(number, number + 1)), None)

    def _one_to_a_place(self, marks: list[_Timed]) -> list[_Timed]:
        places: dict[int, _Timed] = {}
        for mark in marks:
            places.setdefault(mark.time * _PLACES // (self.duration + 1), mark)
        return sorted(places.values())

    def _span(self, window: int) -> tuple[list[tuple[int, str]], int]:
        events = self._log.events(*self._first_events[window : window + 2])
        return events, min((window + 1) * WINDOW_MS - 1, self.duration)


def _frames(
    game: Game, playing: Iterable[None], without: Collection[str] = ()
) -> list[dict[str, Any]]:
    shown = {key: value for key, value in game_fields(game).items() if key not in without}
    frames = [shown | {"time": game.time}]
    for _ in playing:
        now = game_fields(game)
        if changes := {key: now[key] for key, value in shown.items() if now[key] != value}:
            shown |= changes
            frames.append(changes | {"time": game.time})
    return frames


@lru_cache(maxsize=32)
def indexed_replay_of(session: GameSession) -> IndexedReplay:
    """An ended session's indexed replay, cached by its id, since it never changes."""
    return IndexedReplay(checked_replay(session))
