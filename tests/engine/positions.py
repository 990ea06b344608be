"""Games set up from, and shown as, boards drawn in text."""

from engine import Game, rules_for
from engine.shapes import CELLS, SPAWNS


def rows(drawing):
    return drawing.split()


def position(stack="", piece="T", at=None, turn=0, game="fall", speed=None, **counters):
    """A game whose well ends in `stack`, with `piece` just spawned or else moved to `at`."""
    snapshot = Game(rules_for(game, speed, counters.pop("steady", False)), "seed").snapshot()
    x, y = at or SPAWNS[piece]
    snapshot |= {"rows": rows(stack.replace("#", "O")), "shape": piece, **counters}
    snapshot |= {"x": x, "y": y, "turn": turn, "lowest": y}
    snapshot["fall_at"] = Game.restore(snapshot).rules.interval(Game.restore(snapshot).level)
    if Game.restore(snapshot).ghost == y:
        snapshot["lock_at"] = 500
    return Game.restore(snapshot)


def cells(game):
    piece = game.active
    return {(piece["x"] + x, piece["y"] + y) for x, y in CELLS[piece["shape"]][piece["turn"]]}


def picture(game, lowest):
    """The lowest rows, with `#` for the stack and `@` for the piece in the air."""
    piece = cells(game) if game.active else set()
    return [
        "".join("@" if (x, y) in piece else "." if c == "." else "#" for x, c in enumerate(row))
        for y, row in enumerate(game.board)
    ][-lowest:]


def do(game, *actions):
    for action in actions:
        game.apply(game.time, action)
    return game


def clearing(count, **options):
    """A bar that rests in a shaft, and will clear `count` rows when it locks."""
    stack = "#########. " * count
    return position(stack, "I", at=(7, 16), turn=1, **options)
