"""Lends a waiting phone for the turn of someone who has none. Call these inside `changing`.

The loan is a fact about that one turn, so it ends with it.
"""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from contests.models import Person, Turn
from contests.results.scoreboard import Scoreboard


def offers(scoreboard: Scoreboard, lender: Person) -> list[Turn]:
    """The turns for which that person's phone can be lent now."""
    may_lend = scoreboard.schedule.is_free(lender.seat) and not lender.sits_out
    return scoreboard.schedule.without_a_phone if may_lend else []


def loan_of(scoreboard: Scoreboard, lender: Person) -> Turn | None:
    lent = (turn for turn in scoreboard.schedule.waiting if turn.lender == lender)
    return next((turn for turn in lent if turn.phone == lender.seat), None)


def lend(scoreboard: Scoreboard, lender: Person, turn_id: str) -> None:
    if (loan := loan_of(scoreboard, lender)) and str(loan.pk) == turn_id:
        return
    if turn_id not in {str(turn.pk) for turn in offers(scoreboard, lender)}:
        raise ValidationError(_("That turn needs no phone any more."))
    Turn.objects.filter(pk=turn_id).update(lender=lender, put_off=False, stood_in=False)


def take_back(scoreboard: Scoreboard, lender: Person) -> None:
    """Ends the lender's loan. A turn that has begun waits, paused, on the host's device."""
    if loan := loan_of(scoreboard, lender):
        has_started = loan.begun or loan.joint_start is not None
        Turn.objects.filter(pk=loan.pk).update(lender=None, put_off=has_started)
