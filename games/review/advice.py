"""What to do better: the habit that cost a round most, and whether a player is improving."""

from bisect import bisect_left
from collections.abc import Sequence
from math import sqrt
from statistics import median

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.game import HARD_DROP_POINTS
from games.models import GameSession
from games.review.indexed_replay import IndexedReplay, indexed_replay_of

FEWEST_PIECES = 3
FEWEST_ROUNDS_FOR_A_TREND, MOST_ROUNDS_COMPARED = 10, 10
# Chance alone passes for a rise, or for a fall, about one time in twenty.
_STANDARD_ERRORS = 1.645


def what_cost_most(session: GameSession) -> str:
    """A sentence about the costliest of three habits, each priced in points. It may be empty."""
    if session.placed < FEWEST_PIECES:
        return ""
    indexed = indexed_replay_of(session)
    priced = [_gaps(session, indexed), _waiting(session, indexed), _single_rows(session, indexed)]
    cost, sentence = max(priced, key=lambda each: each[0])
    if cost:
        return sentence
    return "" if indexed.gaps else _("Not one piece covered a gap.")


def _gaps(session: GameSession, indexed: IndexedReplay) -> tuple[float, str]:
    """Each spoils a row, or in a challenge wastes a piece."""
    count = len(indexed.gaps)
    a_row = session.rules.points(1, 1, session.level)
    words = ngettext(
        "What cost most: %(count)s piece covered a gap.",
        "What cost most: %(count)s pieces covered a gap.",
        count,
    )
    each = session.score / session.placed if session.challenge else a_row
    return count * each, words % {"count": intcomma(count)}


def _waiting(session: GameSession, indexed: IndexedReplay) -> tuple[float, str]:
    """Against the clock it costs the pieces not played, and otherwise the points for dropping."""
    waited, appeared = 0, 0
    events = session.events()
    times, drops = (
        [each[0] for each in events],
        {at for at, action in events if action == "hard_drop"},
    )
    for locked in indexed.lock_times:
        if locked not in drops:
            inputs_before = bisect_left(times, locked)
            waited += locked - max(appeared, times[inputs_before - 1] if inputs_before else 0)
        appeared = locked
    seconds = waited // 1000
    words = ngettext(
        "What cost most: you waited %(count)s second for pieces to fall instead of dropping them.",
        "What cost most: you waited %(count)s seconds for pieces to fall instead of dropping them.",
        seconds,
    )
    if session.time_limit:
        cost = session.score * 1000 * seconds / max(1, session.duration - waited)
    else:
        cost = HARD_DROP_POINTS * 1000 * seconds / session.rules.interval(session.level)
    return cost, words % {"count": intcomma(seconds)}


def _single_rows(session: GameSession, indexed: IndexedReplay) -> tuple[float, str]:
    """Against clearing them in pairs. Challenges pay for rows in their own ways."""
    count, points = indexed.rows_cleared.count(1), session.rules.points
    a_pair = points(2, 1, session.level) - 2 * points(1, 1, session.level)
    words = ngettext(
        "What cost most: %(count)s row went by itself, and rows pay more together.",
        "What cost most: %(count)s rows went one at a time, and rows pay more together.",
        count,
    )
    return 0 if session.challenge else count // 2 * a_pair, words % {"count": intcomma(count)}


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
