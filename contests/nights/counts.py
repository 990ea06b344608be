"""The seconds after which the room goes on: without whoever is missing, or to a party's next round.

Settling starts and stops a count. Only a server on which somebody follows the night lets one run
out, so nothing happens in an empty room.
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
    """Starts or stops the night's count, as its contest calls for. The caller saves the night."""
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
    """False when settling would start or stop one. A phone that goes away settles nothing."""
    if night.count_for != _wait_in(scoreboard):
        return not (night.count_ends_at or (scoreboard and scoreboard.schedule.count))
    return _is_running(night) if _is_called_for(night, scoreboard) else not night.count_ends_at


def _wait_in(scoreboard: Scoreboard | None) -> str:
    """Names what the room is waiting for, so that a count or a hold cannot outlive it."""
    if not (scoreboard and scoreboard.due):
        return ""
    return f"{'start' if scoreboard.schedule.gathering else 'play'} {scoreboard.due.pk}"


def _is_called_for(night: Night, scoreboard: Scoreboard | None) -> bool:
    return bool(scoreboard and scoreboard.schedule.count and not night.count_held)


def _is_running(night: Night) -> bool:
    """One that ends too far ahead was started by a clock that has been set back since."""
    return bool(night.count_ends_at and night.count_ends_at <= wall_clock.now() + 2 * LENGTH)
