"""The frames of an ended session, a window of time at once, so that seeking is quick."""

from bisect import bisect_left
from functools import lru_cache
from typing import Any

from engine import Game, Replay
from games.models import GameSession
from games.play.log import EventLog
from games.play.states import game_fields
from games.review.steps import steps
from games.review.verification import checked_replay

WINDOW_MS = 20_000


class Reel:
    def __init__(self, replay: Replay) -> None:
        self.last_window = replay.duration // WINDOW_MS
        self.lock_times: list[int] = []
        self.duration = replay.duration
        self._log = EventLog(replay.events)
        self._snapshots: list[dict[str, Any]] = []
        self._first_events = [
            bisect_left(replay.events, (window * WINDOW_MS, ""))
            for window in range(self.last_window + 2)
        ]
        game = Game(replay.rules, replay.seed)
        for window in range(self.last_window + 1):
            self._snapshots.append(game.snapshot())
            for _ in steps(game, *self._span(window)):
                if game.placed > len(self.lock_times):
                    self.lock_times.append(game.time)

    def frames(self, window: int) -> list[dict[str, Any]]:
        """The first frame is whole. Each of the others has its time and what changed."""
        if not 0 <= window <= self.last_window:
            raise IndexError(window)
        game = Game.restore(self._snapshots[window])
        shown = game_fields(game)
        frames = [shown | {"time": game.time}]
        for _ in steps(game, *self._span(window)):
            before, shown = shown, game_fields(game)
            if changes := {key: value for key, value in shown.items() if before[key] != value}:
                frames.append(changes | {"time": game.time})
        return frames

    def start_of(self, window: int) -> tuple[Game, int]:
        """The game as the window begins, and the number of its next input."""
        return Game.restore(self._snapshots[window]), self._first_events[window]

    def event(self, number: int) -> tuple[int, str] | None:
        return next(iter(self._log.events(number, number + 1)), None)

    def _span(self, window: int) -> tuple[list[tuple[int, str]], int]:
        events = self._log.events(*self._first_events[window : window + 2])
        return events, min((window + 1) * WINDOW_MS - 1, self.duration)


@lru_cache(maxsize=32)
def reel_of(session: GameSession) -> Reel:
    """Sessions compare by id, and an ended one never changes."""
    return Reel(checked_replay(session))
