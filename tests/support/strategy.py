"""A bot's way of choosing where a piece goes. It clears rows steadily, if not brilliantly."""

from itertools import pairwise

from engine import Game, Replay, rules_for
from engine.shapes import CELLS
from engine.well import COLUMNS, ROWS, STONE


def plan(board, active, marks=()):
    """The actions that take a newly spawned piece to its best place.

    In a challenge it goes for the goal: the `marks` of a picture, or else the gaps among stones.
    """
    among_stones = [(x, y) for y, row in enumerate(board) if STONE in row for x in range(COLUMNS)]
    prizes = {(x, ROWS - 1 - y): 12 if marks else 3 for x, y in marks or among_stones}
    heights = [
        next((ROWS - y for y, row in enumerate(board) if row[x] != "."), 0) for x in range(COLUMNS)
    ]
    filled = [COLUMNS - row.count(".") for row in reversed(board)] + [0] * 4
    _, turn, x = min(
        (_cost(heights, filled, prizes, [(x + dx, dy) for dx, dy in cells]), turn, x)
        for turn, cells in enumerate(CELLS[active["shape"]])
        for x in range(-min(dx for dx, _ in cells), COLUMNS - max(dx for dx, _ in cells))
    )
    shift = x - active["x"]
    turns = ["rotate_cw"] * ((turn - active["turn"]) % 4)
    return [*turns, *["right" if shift > 0 else "left"] * abs(shift), "hard_drop"]


def plan_for(state):
    return plan(state["board"], state["active"], state.get("marks"))


def _cost(heights, filled, prizes, cells):
    top = max(heights[x] + dy for x, dy in cells)
    after, counts = heights.copy(), filled.copy()
    for x, dy in cells:
        after[x] = max(after[x], top - dy + 1)
        counts[top - dy] += 1
    holes = sum(after) - sum(heights) - len(cells)
    bumps = sum(abs(left - right) for left, right in pairwise(after))
    won = sum(prizes.get((x, top - dy), 0) for x, dy in cells) if prizes else 0
    return 8 * holes + bumps + top - cells[0][1] - 3 * counts.count(COLUMNS) - won


def well_played(game="fall", speed=None, seed="bot", *, pieces, gap=200, challenge=""):
    """The replay of a round that the bot plays, one input every `gap` milliseconds."""
    state = Game(rules_for(game, speed, challenge=challenge), seed)
    events = []
    while state.placed < pieces and not state.over:
        for action in plan(state.board, state.active, state.marks):
            state.apply(state.time + gap, action)
            events.append((state.time, action))
    return Replay(state.rules, seed, events, state.time)
