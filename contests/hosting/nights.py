"""Actions that end a night, undo its ending, or give it another host."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from contests.hosting.actions import At, Report, action, said
from contests.models import Night
from contests.nights import lifetime
from contests.people import regulars, roster


@action("end_night", at=At.PUBLIC, asks_first=True, leads_to="contest")
def end_night(night: Night) -> Report:
    lifetime.end(night)
    return said("Ended the night.")


@action("carry_on", leads_to="contest", on_an_ended_night=True)
def carry_on(night: Night) -> Report:
    lifetime.carry_on(night)
    return said(gettext_noop("The night goes on."))


@action("reopen", at=At.NOWHERE, on_an_ended_night=True)
def reopen(night: Night, by: str) -> Report:
    """Reopens a lapsed night, for staff, who can still reach it when its host cannot."""
    if night.ended_at:
        raise ValidationError("Its host has ended this night, or begun another.")
    lifetime.carry_on(night)
    return said("Reopened by %(staff)s, after its night had lapsed.", staff=by)


@action("move_hosting", at=At.NOWHERE)
def move_hosting(night: Night, device: str, after_changes: int | None = None) -> Report:
    """Makes another device the night's host.

    `after_changes` makes a link work only once: the move fails if hosting has moved since.
    """
    if after_changes not in {None, night.host_changes}:
        raise ValidationError(_("This link has already been used."))
    night.host = device
    night.host_changes += 1
    regulars.remember(device, list(roster.taking_part(night)))
    return said("Moved hosting to another device.")
