"""Actions that let a turn be played again."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from contests.hosting.checks import Report, find_turn, require_unsealed
from contests.models import Entrant, Turn
from contests.results import attempts
from contests.results.scoreboard import Scoreboard


def retake(scoreboard: Scoreboard, turn: int) -> Report:
    first = find_turn(scoreboard, turn)
    if not scoreboard.contest.is_unsealed(first.round):
        require_unsealed(scoreboard)
    if not first.begun:
        raise ValidationError(_("%(name)s has not played that turn yet.") % _named(first))
    if first not in scoreboard.queue.retakeable:
        raise ValidationError(_("The warm-up is over."))
    if first.entrant.withdrawn:
        raise ValidationError(_("Reinstate %(name)s first.") % _named(first))
    first.replaced = True
    first.save()
    front = min(other.position for other in scoreboard.turns) - 1
    Turn.objects.create(
        contest=scoreboard.contest, entrant=first.entrant, round=first.round, position=front
    )
    return lambda: _("Gave %(name)s a retake (%(round)s).") % _named(first)


def take_back(scoreboard: Scoreboard, turn: int) -> Report:
    granted = find_turn(scoreboard, turn)
    if granted not in scoreboard.queue.retakes or granted not in scoreboard.queue.waiting:
        raise ValidationError(_("That is not a retake, or it has begun already."))
    attempts.replace(granted, by=scoreboard.queue.retakes[granted])
    return lambda: _("Took back the retake for %(name)s (%(round)s).") % _named(granted)


def take_back_all(scoreboard: Scoreboard, entrant: Entrant | None = None) -> Scoreboard:
    """A retake that will not be played must not cost the score that it was to replace."""
    for granted, first in scoreboard.queue.retakes.items():
        if entrant in {None, granted.entrant}:
            attempts.replace(granted, by=first)
    return Scoreboard.of(scoreboard.contest)


def _named(turn: Turn) -> dict[str, object]:
    return {"name": turn.entrant, "round": turn.round_label}
