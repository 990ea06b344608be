"""Chooses the best few seconds of a recorded session."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from games.review.figures import ESCAPE_BY, ESCAPE_FROM

SHORTEST_LEAD_MS, USUAL_LEAD_MS, LONGEST_LEAD_MS = 3000, 4000, 5000
AFTERWARDS_MS = 1000
# Any later, and it was not this clear that saved them.
_ESCAPES_WITHIN_PIECES = 20


class Feat(Enum):
    """The kinds of highlight, from the least impressive to the most."""

    SINGLE = auto()
    SHORT_COMBO = auto()
    DOUBLE = auto()
    TRIPLE = auto()
    COMBO = auto()
    ESCAPE = auto()
    FOUR_ROWS = auto()


_BY_ROWS = {1: Feat.SINGLE, 2: Feat.DOUBLE, 3: Feat.TRIPLE, 4: Feat.FOUR_ROWS}


class Highlight(NamedTuple):
    feat: Feat
    size: int
    """The length of a combo, the height that was escaped from, or else the rows."""
    start: int
    end: int
    """When the clip ends. It may be after the session's end, so a last clear is seen in full."""


def choose(
    lock_times: Sequence[int], rows: Sequence[int], heights: Sequence[int]
) -> Highlight | None:
    """Picks a session's best highlight, or None if no row was cleared.

    The arguments give, for each piece, when it locked, the rows it cleared and the stack's height.
    Of two that are as good it takes the later, when the game was faster.
    """
    if not (feats := list(_feats(rows, heights))):
        return None
    feat, size, piece = max(feats, key=lambda each: (each[0].value, *each[1:]))
    at = lock_times[piece]
    # It looks tidiest if it opens just as a piece comes on.
    openings = (t for t in lock_times if SHORTEST_LEAD_MS <= at - t <= LONGEST_LEAD_MS)
    return Highlight(feat, size, next(openings, max(0, at - USUAL_LEAD_MS)), at + AFTERWARDS_MS)


def _feats(rows: Sequence[int], heights: Sequence[int]) -> Iterator[tuple[Feat, int, int]]:
    """Yields every feat of the session as (feat, size, index of its piece)."""
    combo = 0
    for piece, cleared in enumerate(rows):
        combo = combo + 1 if cleared else 0
        if not cleared:
            continue
        yield _BY_ROWS[cleared], cleared, piece
        if combo > 1:
            yield Feat.COMBO if combo > 2 else Feat.SHORT_COMBO, combo, piece
        peak = heights[piece] + cleared
        if _is_escape(peak, heights[piece : piece + _ESCAPES_WITHIN_PIECES]):
            yield Feat.ESCAPE, peak, piece


def _is_escape(peak: int, afterwards: Sequence[int]) -> bool:
    """True if a high stack came well down from `peak` before it ever grew higher."""
    decisive = (height for height in afterwards if not peak - ESCAPE_BY < height <= peak)
    return peak >= ESCAPE_FROM and next(decisive, peak) < peak
