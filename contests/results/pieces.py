"""How quickly and how well each piece of a warm-up was placed."""

from contests.rules.warm_up import Piece
from engine import Replay
from games.review.ledger import ledger


def pieces_in(replay: Replay) -> list[Piece]:
    pieces, time, holes = [], 0, 0
    for entry in ledger(replay):
        if entry.locked:
            pieces.append(
                Piece(entry.time - time, entry.drop_points, entry.rows, entry.holes > holes)
            )
            time, holes = entry.time, entry.holes
    return pieces
