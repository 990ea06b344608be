"""Actions on one turn."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from contests.hosting.checks import Report, find_turn, require_unsealed
from contests.models import Entrant, Turn
from contests.scoreboard import Scoreboard


def postpone(scoreboard: Scoreboard, turn: int) -> Report:
    waiting = find_turn(scoreboard, turn)
    if waiting not in scoreboard.queue:
        raise ValidationError(_("%(name)s's turn is not waiting to be played.") % _named(waiting))
    if waiting == [other for other in scoreboard.queue if other.round == waiting.round][-1]:
        raise ValidationError(_("%(name)s is already last in this round.") % _named(waiting))
    waiting.position = last_place(scoreboard, waiting.round)
    waiting.save()
    return lambda: _("Postponed %(name)s to the end of the round.") % _named(waiting)


def retake(scoreboard: Scoreboard, turn: int) -> Report:
    first = find_turn(scoreboard, turn)
    if not scoreboard.contest.can_play(first.round):
        require_unsealed(scoreboard)
    if not first.begun:
        raise ValidationError(_("%(name)s has not played that turn yet.") % _named(first))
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
    if granted not in scoreboard.waiting_retakes or granted not in scoreboard.queue:
        raise ValidationError(_("That is not a retake, or it has begun already."))
    _restore(granted, scoreboard.waiting_retakes[granted])
    return lambda: _("Took back the retake for %(name)s (%(round)s).") % _named(granted)


def take_back_all(scoreboard: Scoreboard, entrant: Entrant | None = None) -> Scoreboard:
    """A retake that will not be played must not cost the score that it was to replace."""
    for granted, first in scoreboard.waiting_retakes.items():
        if entrant in {None, granted.entrant}:
            _restore(granted, first)
    return Scoreboard(scoreboard.contest)


def last_place(scoreboard: Scoreboard, round_number: int) -> int:
    return max(turn.position for turn in scoreboard.all_turns if turn.round == round_number) + 1


def _restore(granted: Turn, first: Turn) -> None:
    # The retake's row stays, because a tablet may be holding its session.
    Turn.objects.filter(pk=granted.pk).update(replaced=True)
    Turn.objects.filter(pk=first.pk).update(replaced=False)


def _named(turn: Turn) -> dict[str, object]:
    return {"name": turn.entrant, "round": turn.round_label}
