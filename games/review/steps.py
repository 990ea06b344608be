"""Replays a log one change at a time."""

from collections.abc import Iterable, Iterator

from engine import Game
from engine.replay import Event
from games.infrastructure.gil import sharing_the_gil


def steps(game: Game, events: Iterable[Event], until: int) -> Iterator[None]:
    """Play `game` on to `until`, yielding after every input, fall and lock."""
    return sharing_the_gil(_changes(game, events, until), every=40)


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
