"""A night's count: a countdown to going on without missing players, or to a party's next round.

Settling starts and stops it. Only a server on which somebody follows the night lets it run out, so
nothing happens in an empty room.
"""

from collections.abc import Sequence
from datetime import timedelta

from contests.bounds import CARD_SECONDS, COUNT_SECONDS
from contests.models import Night
from contests.results.scoreboard import Scoreboard
from contests.results.status import Count
from games.infrastructure import wall_clock

LENGTH, CARD_LENGTH = timedelta(seconds=COUNT_SECONDS), timedelta(seconds=CARD_SECONDS)


def follow(night: Night, at_hand: Sequence[Scoreboard]) -> None:
    """Starts or stops the night's countdown to suit its contest. The caller saves the night."""
    scoreboard = next((each for each in at_hand if each.contest.pk == night.focus_id), None)
    # A phone that never came has no session, so its contest may not be among those in play.
    if not scoreboard and night.focus_id:
        focus = night.contests.filter(pk=night.focus_id, together=True).first()
        scoreboard = Scoreboard.of(focus) if focus else None
    if (wait := _wait_in(scoreboard)) != night.count_for:
        night.count_for, night.count_ends_at, night.count_held = wait, None, False
    if not _is_called_for(night, scoreboard):
        night.count_ends_at = None
    elif not _is_running(night):
        is_card = scoreboard and scoreboard.schedule.count is Count.CARD
        night.count_ends_at = wall_clock.now() + (CARD_LENGTH if is_card else LENGTH)


def is_up_to_date(night: Night, scoreboard: Scoreboard | None) -> bool:
    """True unless settling would start or stop a countdown.

    This has to be checked because a phone that disconnects does not settle the night.
    """
    if night.count_for != _wait_in(scoreboard):
        return not (night.count_ends_at or (scoreboard and scoreboard.schedule.count))
    return _is_running(night) if _is_called_for(night, scoreboard) else not night.count_ends_at


def _wait_in(scoreboard: Scoreboard | None) -> str:
    """A key for what the room is waiting for, so that a countdown or hold cannot outlive it."""
    if not (scoreboard and scoreboard.due):
        return ""
    return f"{'start' if scoreboard.schedule.gathering else 'play'} {scoreboard.due.pk}"


def _is_called_for(night: Night, scoreboard: Scoreboard | None) -> bool:
    return bool(scoreboard and scoreboard.schedule.count and not night.count_held)


def _is_running(night: Night) -> bool:
    """True if a countdown is set, unless it ends so far ahead that the clock has been set back."""
    return bool(night.count_ends_at and night.count_ends_at <= wall_clock.now() + 2 * LENGTH)
