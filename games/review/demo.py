"""A few seconds of a challenge being played well, for its card."""

from functools import cache
from itertools import product
from typing import Any

from engine import Game, Replay, Rules
from engine.well import COLUMNS, height_of, holes_in
from games.infrastructure.gil import sharing_the_gil
from games.review.indexed_replay import IndexedReplay

PIECES = 4
_TRIES, _A_GAP_COSTS = 4, 40
_KEY_MS, _BEFORE_A_DROP_MS, _AT_THE_END_MS = 140, 350, 900
# A card shows neither, and they would be a third of what it fetches.
_UNSHOWN = frozenset({"next", "hold", "can_hold"})


@cache
def demo_frames(rules: Rules) -> list[dict[str, Any]]:
    """The frames of a challenge's demo. Its seeds are its own, so it reveals no round's pieces."""
    tries = (_played(rules, f"demo {number}") for number in range(_TRIES))
    best = max(tries, key=lambda replay: replay.run().score)
    return IndexedReplay(best).excerpt(0, best.duration, without=_UNSHOWN)


def _played(rules: Rules, seed: str) -> Replay:
    game, events = Game(rules, seed), []
    for _ in range(PIECES):
        for action in _best_route(game):
            wait = _BEFORE_A_DROP_MS if action == "hard_drop" else _KEY_MS
            game.apply(game.time + wait, action)
            events.append((game.time, action))
    return Replay(rules, seed, events, game.time + _AT_THE_END_MS)


def _best_route(game: Game) -> list[str]:
    start, reach = game.snapshot(), COLUMNS // 2

    def merit(route: list[str]) -> tuple[int, ...]:
        after = Game.restore(start)
        for action in route:
            after.apply(after.time, action)
        return (
            after.score - _A_GAP_COSTS * holes_in(after.board),
            -height_of(after.board),
            -len(route),
        )

    routes = (
        ["rotate_cw"] * turns + ["right"] * shift + ["left"] * -shift + ["hard_drop"]
        for turns, shift in product(range(4), range(-reach, reach + 1))
    )
    return max(sharing_the_gil(routes, every=1), key=merit)
