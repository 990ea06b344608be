"""What a screen shows of the turn that has just ended."""

from functools import lru_cache
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from contests.models import Turn
from games.models import GameSession
from games.play.damage import DamagedError
from games.review import highlight
from games.review.highlight import Feat, Highlight
from games.review.indexed_replay import indexed_replay_of

# The next player may get the same pieces, and is looking at the screen.
_UNSHOWN = frozenset({"next", "hold", "can_hold"})
# Someone who only ever presses Drop places about a dozen, and would feel mocked by the number.
_PIECES_WORTH_A_WORD = 20


class _Clip(NamedTuple):
    best: Highlight
    frames: list[dict[str, Any]]


def of_turn(turn: Turn, session: GameSession) -> dict[str, Any]:
    clip = _clip_of(session)
    return {
        "turn": turn.pk,
        "entrant": turn.entrant_id,
        "title": _caption(clip.best) if clip else _kind_word(turn, session),
        "frames": clip.frames if clip else [],
    }


@lru_cache(maxsize=32)
def _clip_of(session: GameSession) -> _Clip | None:
    """The frames of a session's best moment, if it has one.

    It is cached because every screen asks at once, and an ended session never changes.
    """
    if not session.lines:
        return None
    try:
        indexed = indexed_replay_of(session)
    except DamagedError:
        return None
    best = highlight.choose(indexed.lock_times, indexed.rows_cleared, indexed.heights)
    return _Clip(best, indexed.excerpt(best.start, best.end, without=_UNSHOWN)) if best else None


def _caption(best: Highlight) -> str:
    combo = _("A combo of %(length)d!") % {"length": best.size}
    return {
        Feat.FOUR_ROWS: _("Four rows at once!"),
        Feat.ESCAPE: _("What an escape!"),
        Feat.COMBO: combo,
        Feat.TRIPLE: _("Three rows at once!"),
        Feat.DOUBLE: _("Two rows at once!"),
        Feat.SHORT_COMBO: combo,
        Feat.SINGLE: _("A perfect fit!"),
    }[best.feat]


def _kind_word(turn: Turn, session: GameSession) -> str:
    if rows := session.lines:
        return ngettext("%(rows)d row cleared!", "%(rows)d rows cleared!", rows) % {"rows": rows}
    if turn.terms.piece_limit and session.placed >= turn.terms.piece_limit:
        return _("Every piece placed!")
    if turn.terms.time_limit and session.duration >= turn.terms.time_limit:
        return _("Still going at the whistle!")
    if (pieces := session.placed) >= _PIECES_WORTH_A_WORD:
        words = ngettext("%(pieces)d piece placed!", "%(pieces)d pieces placed!", pieces)
        return words % {"pieces": pieces}
    return _("All warmed up!") if turn.warm_up else _("Thanks for playing!")
