"""Actions on turns: their order, ending them, retakes and warm-ups."""

from django.utils.translation import gettext_noop

from contests.hosting.actions import Report, action, said
from contests.hosting.forms import EntrantForm, TurnForm
from contests.models import WARM_UP_ROUND, Entrant, Turn
from contests.nights.entries import last_place
from contests.results import attempts
from contests.results.scoreboard import Scoreboard


@action("postpone", TurnForm)
def postpone(scoreboard: Scoreboard, turn: Turn) -> Report:
    turn.position = last_place(scoreboard, turn.round)
    # All at once, the others go on or start without it.
    turn.put_off |= turn.terms.together
    turn.stood_in = False
    turn.save()
    return said(gettext_noop("Postponed %(name)s to the end of the round."), name=turn.entrant)


@action("end_turn", TurnForm, asks_first=True, leads_to="contest")
def end_turn(scoreboard: Scoreboard, turn: Turn) -> Report:
    turn.cut_short = True
    turn.save(update_fields=["cut_short"])
    return said("Ended the turn of %(name)s.", name=turn.entrant)


@action("call_phones", leads_to="contest")
def call_phones(scoreboard: Scoreboard) -> Report:
    scoreboard.contest.night.focus = scoreboard.contest
    return said("Went back to this contest.")


@action("retake", TurnForm, asks_first=True, leads_to="contest")
def retake(scoreboard: Scoreboard, turn: Turn) -> Report:
    turn.replaced = True
    turn.save()
    front = min(other.position for other in scoreboard.turns) - 1
    scoreboard.contest.turns.create(entrant=turn.entrant, round=turn.round, position=front)
    return said("Gave %(name)s a retake (%(round)s).", name=turn.entrant, round=turn)


@action("take_back", TurnForm)
def take_back(scoreboard: Scoreboard, turn: Turn) -> Report:
    attempts.replace(turn, by=scoreboard.schedule.retakes[turn])
    done = gettext_noop("Took back the retake for %(name)s (%(round)s).")
    return said(done, name=turn.entrant, round=turn)


def take_back_all(scoreboard: Scoreboard, entrant: Entrant | None = None) -> Scoreboard:
    """Takes back all unplayed retakes, or one entrant's, and returns a fresh scoreboard.

    A retake that will not be played must not cost the score that it was to replace.
    """
    for granted, first in scoreboard.schedule.retakes.items():
        if entrant in {None, granted.entrant}:
            attempts.replace(granted, by=first)
    return Scoreboard.of(scoreboard.contest)


@action("offer_warm_up", EntrantForm, leads_to="contest")
def offer_warm_up(scoreboard: Scoreboard, entrant: Entrant) -> Report:
    """Gives a warm-up to someone who was skipped, or whose par is from an earlier warm-up."""
    position = last_place(scoreboard, WARM_UP_ROUND)
    scoreboard.contest.turns.create(entrant=entrant, round=WARM_UP_ROUND, position=position)
    return said("Gave %(name)s a warm-up.", name=entrant)


@action("skip_warm_up", EntrantForm)
def skip_warm_up(scoreboard: Scoreboard, entrant: Entrant) -> Report:
    _skip(scoreboard, entrant)
    return said(gettext_noop("Skipped the warm-up for %(name)s."), name=entrant)


@action("skip_warm_ups", leads_to="contest")
def skip_warm_ups(scoreboard: Scoreboard) -> Report:
    _skip(scoreboard, None)
    return said("Skipped the rest of the warm-up.")


def _skip(scoreboard: Scoreboard, only: Entrant | None) -> None:
    """Skips all unended warm-ups, or one entrant's. One that has begun ends with its score.

    The rows stay, since a device may hold one.
    """
    for turn in take_back_all(scoreboard, only).turns:
        if turn.warm_up and not turn.ended and only in {None, turn.entrant}:
            turn.cut_short, turn.replaced = turn.played, not turn.played
            turn.save(update_fields=["cut_short", "replaced"])
