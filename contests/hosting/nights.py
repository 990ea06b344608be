"""Actions that end a night, or undo its ending."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from contests.hosting.checks import Report
from contests.models import Night
from contests.nights import lifetime


def end_night(night: Night) -> Report:
    lifetime.end(night)
    return lambda: _("Ended the night.")


def carry_on(night: Night) -> Report:
    lifetime.carry_on(night)
    return lambda: _("The night goes on.")


def reopen(night: Night, by: str) -> Report:
    """For staff, who can still reach a lapsed night when its host no longer can."""
    if night.ended_at:
        raise ValidationError("Its host has ended this night, or begun another.")
    lifetime.carry_on(night)
    return lambda: f"Reopened by {by}, after its night had lapsed."
