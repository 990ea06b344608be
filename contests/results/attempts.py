"""Which of a player's attempts at one round is the one that counts."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from contests.models import Turn


def unplayed_retakes(turns: Sequence[Turn]) -> dict[Turn, Turn]:
    """Each retake that has not been played, and the attempt that it is to replace."""
    return _with_earlier([t for t in turns if not t.played], turns)


def unended_retakes(turns: Sequence[Turn]) -> dict[Turn, Turn]:
    """Each retake that has not been played out, and the last attempt that was."""
    return _with_earlier([t for t in turns if not t.ended], [t for t in turns if t.ended])


def _with_earlier(retakes: Sequence[Turn], attempts: Sequence[Turn]) -> dict[Turn, Turn]:
    replaced = defaultdict(list)
    for turn in attempts:
        if turn.replaced:
            replaced[turn.entrant_id, turn.round].append(turn)
    return {
        turn: earlier
        for turn in retakes
        if not turn.replaced
        and (earlier := _one_that_counts(replaced[turn.entrant_id, turn.round]))
    }


def replace(attempt: Turn, by: Turn) -> None:
    # Both rows stay: staff review them, and a tablet may be holding either's session.
    Turn.objects.filter(pk=attempt.pk).update(replaced=True)
    Turn.objects.filter(pk=by.pk).update(replaced=False)


def recount(turn: Turn) -> None:
    """Chooses again which attempt at the turn's round counts, after a void or its undoing."""
    attempts = list(turn.entrant.turns.filter(round=turn.round).select_related("session"))
    right = _one_that_counts(each for each in attempts if each.ended)
    for current in attempts:
        if right and current != right and current.ended and not current.replaced:
            replace(current, by=right)


def _one_that_counts(attempts: Iterable[Turn]) -> Turn | None:
    """The latest played and undamaged attempt. A voided one is chosen only if all are voided."""
    played = (turn for turn in attempts if turn.played and not turn.damaged)
    return max(played, key=lambda turn: (not turn.voided, turn.pk), default=None)
