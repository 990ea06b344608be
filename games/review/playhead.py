"""A recorded session, played along with one that is live."""

from engine import Game
from games.review.indexed_replay import WINDOW_MS, IndexedReplay


class Playhead:
    """Seeks through a recorded session, by time or by piece.

    A step replays only what lies in between, and a jump at most two windows.
    """

    def __init__(self, indexed: IndexedReplay) -> None:
        self._indexed = indexed
        self._game, self._next_event = indexed.start_of(0)

    @property
    def has_run_out(self) -> bool:
        indexed = self._indexed
        at_end = self._game.time >= indexed.duration and indexed.event(self._next_event) is None
        return at_end or self._game.over

    def at_time(self, time: int) -> Game:
        return self._seek(min(time, self._indexed.duration), None)

    def at_piece(self, placed: int) -> Game:
        """The game at the instant when `placed` pieces had locked, or else at its end."""
        lock_times = self._indexed.lock_times
        if placed > len(lock_times):
            return self._seek(self._indexed.duration, None)
        return self._seek(lock_times[placed - 1] if placed else 0, placed)

    def _seek(self, time: int, placed: int | None) -> Game:
        game, window = self._game, time // WINDOW_MS
        overshot = time < game.time or (placed is not None and placed < game.placed)
        if overshot or window > game.time // WINDOW_MS + 1:
            game, self._next_event = self._indexed.start_of(window)
            self._game = game
        # One change at a time, since several pieces can lock in the same millisecond.
        while game.placed != placed and not game.over:
            event = self._indexed.event(self._next_event)
            until = min(time, event[0]) if event else time
            if game.due <= until:
                game.advance(game.due)
            elif event and event[0] <= time:
                game.apply(*event)
                self._next_event += 1
            else:
                game.advance(time)
                break
        return game
