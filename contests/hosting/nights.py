"""Actions that end a night, or undo its ending."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from contests.hosting.checks import Report
from contests.nights import lifetime
from contests.results.scoreboard import Scoreboard


def end_night(scoreboard: Scoreboard) -> Report:
    lifetime.end(scoreboard.contest.night)
    return lambda: _("Ended the night.")


def carry_on(scoreboard: Scoreboard) -> Report:
    lifetime.carry_on(scoreboard.contest.night)
    return lambda: _("The night goes on.")


def reopen(scoreboard: Scoreboard, by: str) -> Report:
    """For staff, who can still reach a lapsed night when its host no longer can."""
    if scoreboard.contest.night.ended_at:
        raise ValidationError("Its host has ended this night, or begun another.")
    lifetime.carry_on(scoreboard.contest.night)
    return lambda: f"Reopened by {by}, after its night had lapsed."
