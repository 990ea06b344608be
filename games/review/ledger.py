"""Where each point of a session came from."""

from dataclasses import dataclass

from engine import Game, Replay
from engine.well import holes_in
from games.review.steps import steps


@dataclass(frozen=True, slots=True)
class Entry:
    """The points for one piece. Its drop points include those of a piece it was swapped for."""

    number: int
    time: int
    shape: str
    locked: bool
    level: int
    rows: int
    combo: int
    drop_points: int
    clear_points: int
    goal_points: int
    """The points from a challenge's goal."""
    total: int
    holes: int
    """The holes in the whole well once the piece has landed."""


def ledger(replay: Replay) -> list[Entry]:
    game = Game(replay.rules, replay.seed)
    entries: list[Entry] = []
    piece, level = game.active, game.level

    def enter(*, locked: bool) -> None:
        rows = len(game.cleared) if locked else 0
        clear_points = game.rules.points(rows, game.combo, level) if rows else 0
        clear_points *= game.has_game_points
        goal_points = game.goal_points if locked else 0
        gained = game.score - (entries[-1].total if entries else 0)
        if locked or gained:
            entries.append(
                Entry(
                    number=len(entries) + 1,
                    time=game.time,
                    shape=piece["shape"] if piece else "",
                    locked=locked,
                    level=level,
                    rows=rows,
                    combo=game.combo if rows else 0,
                    drop_points=gained - clear_points - goal_points,
                    clear_points=clear_points,
                    goal_points=goal_points,
                    total=game.score,
                    holes=holes_in(game.board),
                )
            )

    for _ in steps(game, replay.events, replay.duration):
        if game.placed > len(entries):
            enter(locked=True)
        piece, level = game.active or piece, game.level
    enter(locked=False)
    return entries
