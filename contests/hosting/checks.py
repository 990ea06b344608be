"""The refusals that several actions share."""

from collections.abc import Callable
from typing import TypeAlias

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from contests.models import Entrant, Turn
from contests.results.scoreboard import Scoreboard

# Says what an action has done, in the language that is current when it is called.
Report: TypeAlias = Callable[[], str]


def find_entrant(scoreboard: Scoreboard, pk: int) -> Entrant:
    for entrant in scoreboard.entrants:
        if entrant.pk == pk:
            return entrant
    raise ValidationError(_("That player is not in this contest."))


def find_turn(scoreboard: Scoreboard, pk: int) -> Turn:
    for turn in scoreboard.turns:
        if turn.pk == pk:
            return turn
    raise ValidationError(_("That turn has been replaced, or is not in this contest."))


def require_unfinished(scoreboard: Scoreboard) -> None:
    if scoreboard.finished:
        raise ValidationError(_("The contest is finished. Start a rematch to play on."))


def require_unsealed(scoreboard: Scoreboard) -> None:
    if scoreboard.contest.play_off_round:
        raise ValidationError(_("The totals are final, because they led to a play-off."))
    if scoreboard.contest.sealed_at:
        raise ValidationError(_("These results are final. Start a rematch to play on."))
