"""Actions on who plays a warm-up."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from contests.hosting.checks import Report, find_entrant
from contests.hosting.retakes import take_back_all
from contests.models import WARM_UP_ROUND, Entrant
from contests.results.scoreboard import Scoreboard
from contests.setup.entries import last_place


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


def offer(scoreboard: Scoreboard, entrant: int) -> Report:
    """For someone who was skipped, or whose par is from an earlier warm-up."""
    who = find_entrant(scoreboard, entrant)
    if who not in scoreboard.could_warm_up:
        raise ValidationError(_("%(name)s cannot be given a warm-up now.") % {"name": who})
    position = last_place(scoreboard, WARM_UP_ROUND)
    scoreboard.contest.turns.create(entrant=who, round=WARM_UP_ROUND, position=position)
    return lambda: _("Gave %(name)s a warm-up.") % {"name": who}


def _skip(scoreboard: Scoreboard, only: Entrant | None) -> None:
    """One that has begun ends with what it has. The rows stay, since a device may hold one."""
    for turn in take_back_all(scoreboard, only).turns:
        if turn.warm_up and not turn.ended and only in {None, turn.entrant}:
            turn.cut_short, turn.replaced = turn.played, not turn.played
            turn.save(update_fields=["cut_short", "replaced"])
