"""Replays a log one change at a time."""

import time
from collections.abc import Iterable, Iterator

from engine import Game
from engine.replay import Event

_STEPS_BETWEEN_RESTS = 100


def steps(game: Game, events: Iterable[Event], until: int) -> Iterator[None]:
    """Play `game` on to `until`, yielding after every input, fall and lock."""
    for count, _ in enumerate(_changes(game, events, until), start=1):
        yield
        if count % _STEPS_BETWEEN_RESTS == 0:
            # This runs in a thread beside live games, which would otherwise queue for the GIL.
            time.sleep(0.0001)


def _changes(game: Game, events: Iterable[Event], until: int) -> Iterator[None]:
    for at, action in events:
        yield from _timers(game, at)
        game.apply(at, action)
        yield
    yield from _timers(game, until)
    game.advance(until)


def _timers(game: Game, until: int) -> Iterator[None]:
    while not game.over and game.due <= until:
        game.advance(game.due)
        yield
