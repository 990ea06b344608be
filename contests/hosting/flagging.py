"""Tells staff when a host's action changes what a played turn is worth, or whose it is."""

from contests.models import Person, Turn
from contests.results.scoreboard import Scoreboard
from games.models import Concern, Flag

_STOPPED_COUNTING = "stopped_counting"


def flag_changed_results(before: Scoreboard, after: Scoreboard) -> None:
    earlier = {turn.pk: turn for turn in before.all_turns if turn.played}
    for turn in after.all_turns:
        if not (was := earlier.get(turn.pk)):
            continue
        if was.why_not_counted:
            if not turn.why_not_counted:
                # A retake that was taken back has changed nothing.
                Flag.objects.open().filter(session=turn.session, code=_STOPPED_COUNTING).delete()
        elif turn.why_not_counted:
            _flag(turn, f"no longer counts: {turn.why_not_counted}", _STOPPED_COUNTING)
        elif turn.head_start != was.head_start:
            _flag(
                turn, f"had its head start changed from {was.head_start:,} to {turn.head_start:,}"
            )


def flag_merged(scoreboard: Scoreboard, person: Person) -> None:
    """Flags a person's counted turns, because a merge gives their scores to somebody else."""
    for turn in scoreboard.turns:
        if turn.entrant.person == person and scoreboard.counts(turn):
            _flag(turn, "now stands under another name")


def _flag(turn: Turn, change: str, code: str = "") -> None:
    if turn.session:
        reason = f"The score of {turn.session.score:,} {change}."
        Flag.objects.raise_once(turn.session, Concern.HOST, reason, code)
