"""Actions that give a night a host."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from contests import regulars
from contests.hosting.checks import Report
from contests.models import Entrant
from contests.scoreboard import Scoreboard


def move_hosting(scoreboard: Scoreboard, device: str, after_changes: int | None = None) -> Report:
    """`after_changes` makes a link work once: it fails if hosting has moved since."""
    night = scoreboard.contest.night
    if after_changes not in {None, night.host_changes}:
        raise ValidationError(_("This link has already been used."))
    entrants = Entrant.objects.filter(contest__night=night, contest__closed_at=None)
    for name in set(entrants.values_list("name", flat=True)):
        regulars.pass_on(regulars.find(night.host, name), device, name)
    night.host = device
    night.host_changes += 1
    night.save(update_fields=["host", "host_changes"])
    return lambda: _("Moved hosting to another device.")


def reopen(scoreboard: Scoreboard, by: str) -> Report:
    """For staff. Any action touches the night, and that is all that a lapsed one needs."""
    if scoreboard.contest.closed_at:
        raise ValidationError("This contest was closed, so it stays closed.")
    if scoreboard.contest.is_open:
        raise ValidationError("This contest is open already.")
    return lambda: f"Reopened by {by}, after its night had lapsed."
