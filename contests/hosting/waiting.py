"""Actions for when the room is waiting for somebody."""

from django.utils import timezone

from contests.hosting import players, turns
from contests.hosting.actions import At, Report, action, said
from contests.hosting.forms import TurnForm
from contests.models import Turn
from contests.nights.settling import start_jointly
from contests.results.scoreboard import Scoreboard
from contests.results.status import Count


@action("go", at=At.PUBLIC, leads_to="contest")
def go(scoreboard: Scoreboard) -> Report:
    present = scoreboard.schedule.present
    start_jointly(scoreboard, present)
    return said("Started %(names)s without waiting.", names=[turn.entrant for turn in present])


@action("go_on", TurnForm, leads_to="contest")
def go_on(scoreboard: Scoreboard, turn: Turn) -> Report:
    """Goes on without the stalled turns.

    The form names one of them, so that sending it twice cannot skip the next turn too.
    """
    return _go_on(scoreboard)


@action("hold", leads_to="contest")
def hold(scoreboard: Scoreboard) -> Report:
    scoreboard.contest.night.count_held = True
    return said("Held the count.")


@action("run_out", at=At.NOWHERE)
def run_out(scoreboard: Scoreboard) -> Report:
    """Starts the round or goes on with it when a countdown ends. Only the server calls this."""
    if scoreboard.schedule.count is Count.CARD:
        start_jointly(scoreboard, present := scoreboard.schedule.present)
        return said("The next round started by itself: %(round)s.", round=present[0])
    report = said("The count ran out, waiting for %(names)s.", names=scoreboard.missing)
    if scoreboard.schedule.count is Count.GO_ON:
        return report + _go_on(scoreboard)
    start_jointly(scoreboard, scoreboard.schedule.ready)
    return report


def _go_on(scoreboard: Scoreboard) -> Report:
    """Ends each stalled turn that has a score, and postpones the others.

    A seated player's turn is left out instead, once nobody else in its round is waiting.
    """
    schedule, report = scoreboard.schedule, []
    later = [turn for turn in schedule.waiting if turn not in schedule.stalled and not turn.put_off]
    for turn in schedule.stalled:
        if turn.played:
            report += turns.end_turn.run(scoreboard, turn)
        elif turn.entrant.person.seat and all(each.round != turn.round for each in later):
            report += _leave_out(scoreboard, turn)
        else:
            turn.put_off, turn.lender = True, None
            report += turns.postpone.run(scoreboard, turn)
    return report


def _leave_out(scoreboard: Scoreboard, turn: Turn) -> Report:
    """Makes a player miss the round, or takes back their retake if the turn is one.

    They are withdrawn if it is a play-off, their only turn, or the second that they miss.
    """
    if turn in scoreboard.schedule.retakes:
        return turns.take_back.run(scoreboard, turn)
    others = [t for t in scoreboard.all_turns if t.entrant == turn.entrant and t != turn]
    missed_before = any(each.replaced and each.put_off and not each.played for each in others)
    if turn.play_off or missed_before or not others:
        return players.withdraw.run(scoreboard, turn.entrant)
    scoreboard.contest.shortened_at = timezone.now()
    turn.replaced = turn.put_off = True
    turn.save(update_fields=["replaced", "put_off"])
    return said("Went on without %(name)s (%(round)s).", name=turn.entrant, round=turn)
