"""Which of a player's attempts at one round is the one that counts."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from contests.models import Turn


def waiting_retakes(turns: Sequence[Turn]) -> dict[Turn, Turn]:
    """Each retake that has not been played, and the attempt that it is to replace."""
    replaced = defaultdict(list)
    for turn in turns:
        if turn.replaced:
            replaced[turn.entrant_id, turn.round].append(turn)
    return {
        turn: earlier
        for turn in turns
        if not (turn.replaced or turn.played)
        and (earlier := _latest_sound(replaced[turn.entrant_id, turn.round]))
    }


def replace(attempt: Turn, by: Turn) -> None:
    # Both rows stay: staff review them, and a tablet may be holding either's session.
    Turn.objects.filter(pk=attempt.pk).update(replaced=True)
    Turn.objects.filter(pk=by.pk).update(replaced=False)


def recount(turn: Turn) -> None:
    """After a void, which brings back the attempt before, or after a void has been undone."""
    attempts = list(turn.entrant.turns.filter(round=turn.round).select_related("session"))
    right = _latest_sound(each for each in attempts if each.ended)
    for current in attempts:
        if right and current != right and current.ended and not current.replaced:
            replace(current, by=right)


def _latest_sound(attempts: Iterable[Turn]) -> Turn | None:
    """A voided one only if they all are. A damaged one has no score to go back to."""
    played = (turn for turn in attempts if turn.played and not turn.damaged)
    return max(played, key=lambda turn: (not turn.voided, turn.pk), default=None)
