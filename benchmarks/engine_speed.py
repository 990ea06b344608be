"""The engine beside PyPI's `tetris` package, on the same inputs."""

import random
import time
from collections.abc import Callable

import tetris

from benchmarks.report import target
from engine import Game, rules_for
from tests.support.strategy import well_played

INPUTS = 50_000
REPEATS = 5


def _ours(actions: list[str]) -> None:
    rules = rules_for("fall")
    game = Game(rules, "seed")
    for action in actions:
        game.apply(game.time + 1, action)
        if game.over:
            game = Game(rules, "seed")


def _theirs(actions: list[str]) -> None:
    game = tetris.BaseGame(seed=1)
    moves = {
        "left": game.left,
        "right": game.right,
        "rotate_cw": lambda: game.rotate(1),
        "rotate_ccw": lambda: game.rotate(-1),
        "soft_drop": game.soft_drop,
        "hard_drop": game.hard_drop,
        "hold": game.swap,
    }
    for action in actions:
        try:
            moves[action]()
            game.tick()
            over = game.lost
        except AssertionError:  # Its answer to a hold that has no room to spawn.
            over = True
        if over:
            game.reset()


def _per_second(play: Callable[[list[str]], None], actions: list[str]) -> float:
    start = time.process_time()
    play(actions)
    return len(actions) / (time.process_time() - start)


def run() -> bool:
    played = [action for _, action in well_played(speed="relaxed", pieces=1000).events]
    kinds = ["left", "right", "rotate_cw", "rotate_ccw", "soft_drop", "hard_drop", "hold"]
    workloads = {
        "a bot's inputs": (played * 20)[:INPUTS],
        "random inputs": random.Random(1).choices(kinds, k=INPUTS),
    }
    ratios = []
    for name, actions in workloads.items():
        runs = [
            (_per_second(_ours, actions), _per_second(_theirs, actions)) for _ in range(REPEATS)
        ]
        ours, theirs = map(max, zip(*runs, strict=True))
        ratios.append(ours / theirs)
        print(f"{name}: {ours:,.0f} a second beside {theirs:,.0f}: {ours / theirs:.1f}x")
    return target("at least 15x on each", met=min(ratios) >= 15)
