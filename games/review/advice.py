"""What to do better: the habit that cost a round most, and whether a player is improving."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from math import sqrt
from operator import itemgetter
from statistics import fmean, median
from typing import TypeAlias

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.challenges import CHALLENGES, FOR_A_FINISHED_WELL, FOR_ANY_PIECE
from engine.game import HARD_DROP_POINTS
from games.models import GameSession
from games.review.indexed_replay import IndexedReplay, indexed_replay_of
from games.review.ledger import ledger
from games.review.verification import checked_replay

FEWEST_PIECES = 3
_TO_REACT_MS = 1000
FEWEST_ROUNDS_FOR_A_TREND, MOST_ROUNDS_COMPARED = 10, 10
# Chance alone passes for a rise, or for a fall, about one time in twenty.
_STANDARD_ERRORS = 1.645

# A habit's cost in points, and a sentence about it.
Priced: TypeAlias = tuple[float, str]


def what_cost_most(session: GameSession) -> str:
    """Gives a sentence about the habit that cost the session most points. It may be empty."""
    if session.placed < FEWEST_PIECES:
        return ""
    indexed = indexed_replay_of(session)
    has_own_scoring = session.challenge and not CHALLENGES[session.challenge].has_game_points
    habits = [_idle_pieces] if has_own_scoring else [_gaps, _single_rows]
    priced = [habit(session, indexed) for habit in [*habits, _waiting]]
    cost, sentence = max(priced, key=itemgetter(0))
    if cost:
        return sentence
    return "" if indexed.gaps else _("Not one piece covered a gap.")


def _gaps(session: GameSession, indexed: IndexedReplay) -> Priced:
    """Prices each covered gap as the row that it spoils."""
    count = len(indexed.gaps)
    words = ngettext(
        "What cost most: %(count)s piece covered a gap.",
        "What cost most: %(count)s pieces covered a gap.",
        count,
    )
    return count * session.rules.points(1, 1, session.level), words % {"count": intcomma(count)}


def _idle_pieces(session: GameSession, _indexed: IndexedReplay) -> Priced:
    """Prices each piece that a challenge's goal paid nothing for as a piece that it did pay for."""
    earned = [each.goal_points for each in ledger(checked_replay(session)) if each.locked]
    paid = [points - FOR_ANY_PIECE for points in earned if points > FOR_ANY_PIECE]
    count = len(earned) - len(paid)
    words = ngettext(
        "What cost most: %(count)s piece did nothing for the goal.",
        "What cost most: %(count)s pieces did nothing for the goal.",
        count,
    )
    return count * fmean(paid or [FOR_A_FINISHED_WELL]), words % {"count": intcomma(count)}


def _waiting(session: GameSession, indexed: IndexedReplay) -> Priced:
    """Prices the time from each piece's last move to its landing, beyond a moment to react.

    Against the clock it costs the pieces that were not played, and otherwise the drop points.
    """
    moves = [at for at, action in session.events() if action != "hard_drop"]
    waits = []
    for appeared, locked in pairwise([0, *indexed.lock_times]):
        earlier = bisect_left(moves, locked)
        waits.append(locked - max(appeared, moves[earlier - 1] if earlier else 0))
    seconds, wasted = sum(waits) // 1000, sum(max(0, wait - _TO_REACT_MS) for wait in waits)
    words = ngettext(
        "What cost most: %(count)s second went by between steering pieces and landing them.",
        "What cost most: %(count)s seconds went by between steering pieces and landing them.",
        seconds,
    )
    if session.time_limit:
        cost = session.score * wasted / max(1, session.duration - wasted)
    else:
        cost = HARD_DROP_POINTS * wasted / session.rules.interval(session.level)
    return cost, words % {"count": intcomma(seconds)}


def _single_rows(session: GameSession, indexed: IndexedReplay) -> Priced:
    """Prices rows that went one at a time against clearing them in pairs."""
    count, points = indexed.rows_cleared.count(1), session.rules.points
    a_pair = points(2, 1, session.level) - 2 * points(1, 1, session.level)
    words = ngettext(
        "What cost most: %(count)s row went by itself, and rows pay more together.",
        "What cost most: %(count)s rows went one at a time, and rows pay more together.",
        count,
    )
    return count // 2 * a_pair, words % {"count": intcomma(count)}


def trend(scores: Sequence[int]) -> str:
    """Says how the latest scores compare with as many before them. Empty if they are too few.

    It is a rank-sum test, so one lucky round is no trend. `scores` are oldest first.
    """
    if len(scores) < FEWEST_ROUNDS_FOR_A_TREND:
        return ""
    count = min(len(scores) // 2, MOST_ROUNDS_COMPARED)
    before, latest = scores[-2 * count : -count], scores[-count:]
    lead = sum((new > old) - (new < old) for new in latest for old in before) / 2
    margin = _STANDARD_ERRORS * count * sqrt((2 * count + 1) / 12)
    was, now = round(median(before)), round(median(latest))
    if lead > margin and now > was:
        words = _("You are improving: a typical round lately scores %(now)s, up from %(was)s.")
    elif lead < -margin and now < was:
        words = _("You have dipped: a typical round lately scores %(now)s, down from %(was)s.")
    else:
        words = _("No clear change yet: a typical round lately scores %(now)s.")
    return words % {"now": intcomma(now), "was": intcomma(was)}
