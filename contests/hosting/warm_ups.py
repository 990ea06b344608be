"""Actions that spare people their warm-up. They get the head start of anyone with no par."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from contests.hosting.checks import Report, find_entrant
from contests.hosting.retakes import take_back_all
from contests.models import Entrant
from contests.results.scoreboard import Scoreboard


def skip(scoreboard: Scoreboard, entrant: int) -> Report:
    who = find_entrant(scoreboard, entrant)
    if who not in {turn.entrant for turn in scoreboard.queue.warm_ups}:
        raise ValidationError(_("%(name)s has no warm-up left to play.") % {"name": who})
    _skip(scoreboard, who)
    return lambda: _("Skipped the warm-up for %(name)s.") % {"name": who}


def skip_all(scoreboard: Scoreboard) -> Report:
    if not scoreboard.queue.warm_ups:
        raise ValidationError(_("The warm-up is over."))
    _skip(scoreboard, None)
    return lambda: _("Skipped the rest of the warm-up.")


def _skip(scoreboard: Scoreboard, only: Entrant | None) -> None:
    """The rows stay, since a device may be holding one's session."""
    for turn in take_back_all(scoreboard, only).turns:
        if turn.warm_up and not turn.ended and only in {None, turn.entrant}:
            turn.replaced = True
            turn.save(update_fields=["replaced"])
