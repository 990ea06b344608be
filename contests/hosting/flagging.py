"""Tells staff when a host's action changes what a played turn is worth, or whose it is."""

from contests.models import Turn
from contests.names import key_of
from contests.scoreboard import Scoreboard
from games.models import Concern, Flag

_STOPPED_COUNTING = "no longer counts"


def flag_changed_results(before: Scoreboard, after: Scoreboard) -> None:
    earlier = {turn.pk: turn for turn in before.all_turns if turn.played}
    names = {key_of(entrant.name): entrant for entrant in before.entrants}
    for turn in after.all_turns:
        if turn.pk not in earlier or turn.session is None:
            continue
        was = earlier[turn.pk]
        if was.why_not_counted and not turn.why_not_counted:
            # A retake that was taken back has changed nothing.
            undone = turn.session.flags.filter(dismissed_at=None, concern=Concern.HOST)
            undone.filter(reason__contains=_STOPPED_COUNTING).delete()
        swapped = names.get(key_of(turn.entrant.name), turn.entrant) != turn.entrant
        if change := _change(was, turn, swapped=swapped):
            reason = f"{was.entrant}'s score of {turn.session.score:,} {change}."
            Flag.objects.raise_once(turn.session, Concern.HOST, reason)


def _change(was: Turn, turn: Turn, *, swapped: bool) -> str | None:
    if was.why_not_counted:
        return None
    if turn.why_not_counted:
        return f"{_STOPPED_COUNTING}: {turn.why_not_counted}"
    if turn.head_start != was.head_start:
        return f"had its head start changed from {was.head_start:,} to {turn.head_start:,}"
    # Mending a spelling is no change, but taking another player's name is.
    return f"now stands under the name {turn.entrant}" if swapped else None
