"""What a recorded session says about how it was played."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, cast

from django.core.cache import cache
from django.db.models import Prefetch, prefetch_related_objects

from engine import Game, Replay
from engine.well import height_of, holes_in
from games.models import GameSession
from games.play.damage import DamagedError
from games.review.steps import steps
from games.review.verification import checked_replay

# A stack this high that is then brought down by this much is an escape.
ESCAPE_FROM, ESCAPE_BY = 12, 4
KEPT_SECONDS = 12 * 3600


class Figures(NamedTuple):
    duration: int
    pieces: int
    clears: tuple[int, int, int, int]
    """How often one, two, three and four rows went at once."""
    longest_combo: int
    best_clear: int
    drop_points: int
    first_clear_at: int | None
    escape: int
    """The height of the highest stack that was brought down again, or 0."""
    tidiest_run: int
    """The most pieces in a row that left no new hole."""
    well: tuple[str, ...]
    """The well's rows at the end."""

    @property
    def rows(self) -> int:
        return sum(size * count for size, count in enumerate(self.clears, start=1))


def figures(replay: Replay) -> Figures:
    game = Game(replay.rules, replay.seed)
    clears: Counter[int] = Counter()
    placed = combo = best_clear = clear_points = peak = escape = holes = tidy = tidiest = 0
    first_clear_at, level, goal_points = None, game.level, 0
    for _ in steps(game, replay.events, replay.duration):
        if game.placed == placed:
            continue
        placed, board = game.placed, game.board
        goal_points += game.goal_points
        if rows := len(game.cleared):
            points = game.rules.points(rows, game.combo, level) * game.has_game_points
            clears[rows] += 1
            clear_points += points
            best_clear, combo = max(best_clear, points), max(combo, game.combo)
            first_clear_at = game.time if first_clear_at is None else first_clear_at
        level, height = game.level, height_of(board)
        peak = max(peak, height)
        if peak >= ESCAPE_FROM and height <= peak - ESCAPE_BY:
            escape = peak
        holes_before, holes = holes, holes_in(board)
        tidy = 0 if holes > holes_before else tidy + 1
        tidiest = max(tidiest, tidy)
    return Figures(
        duration=game.time,
        pieces=game.placed,
        clears=(clears[1], clears[2], clears[3], clears[4]),
        longest_combo=combo,
        best_clear=best_clear,
        drop_points=game.score - clear_points - goal_points,
        first_clear_at=first_clear_at,
        escape=escape,
        tidiest_run=tidiest,
        well=tuple(game.board),
    )


def figures_of(session: GameSession) -> Figures:
    """An ended session's figures, cached. Raises DamagedError if its log is damaged."""
    found = cache.get_or_set(_key(session), lambda: figures(checked_replay(session)), KEPT_SECONDS)
    return cast("Figures", found)


def figures_of_all(sessions: Sequence[GameSession]) -> dict[GameSession, Figures]:
    """The figures of several ended sessions, read in at most one query. Omits damaged ones."""
    known = cache.get_many(map(_key, sessions))
    unread = [session for session in sessions if _key(session) not in known]
    prefetch_related_objects(unread, Prefetch("log_segments", to_attr="fetched_segments"))
    for session in unread:
        with suppress(DamagedError):
            known[_key(session)] = figures_of(session)
    return {session: known[_key(session)] for session in sessions if _key(session) in known}


def _key(session: GameSession) -> str:
    return f"figures:{session.pk}"
