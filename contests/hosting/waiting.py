"""Actions for when the room is waiting for somebody."""

from contests.hosting import players, turns
from contests.hosting.actions import At, Report, action, said
from contests.hosting.forms import TurnForm
from contests.models import Turn
from contests.nights.settling import start_jointly
from contests.results.scoreboard import Scoreboard
from contests.results.status import Count, TurnStatus


@action("go", at=At.PUBLIC, leads_to="contest")
def go(scoreboard: Scoreboard) -> Report:
    schedule = scoreboard.schedule
    present = [t for t in schedule.gathering if schedule.status_of(t) is not TurnStatus.AWAY]
    start_jointly(scoreboard, present)
    return said("Started %(names)s without waiting.", names=[turn.entrant for turn in present])


@action("go_on", TurnForm, leads_to="contest")
def go_on(scoreboard: Scoreboard, turn: Turn) -> Report:
    """The form names one of the stalled turns, so that sending it twice cannot hit the next."""
    return _go_on(scoreboard)


@action("hold", leads_to="contest")
def hold(scoreboard: Scoreboard) -> Report:
    scoreboard.contest.night.count_held = True
    return said("Held the count.")


@action("run_out", at=At.NOWHERE)
def run_out(scoreboard: Scoreboard) -> Report:
    """What the server does by itself at the end of a count."""
    report = said("The count ran out, waiting for %(names)s.", names=scoreboard.missing)
    if scoreboard.schedule.count is Count.GO_ON:
        return report + _go_on(scoreboard)
    start_jointly(scoreboard, scoreboard.schedule.ready)
    return report


def _go_on(scoreboard: Scoreboard) -> Report:
    """A begun turn ends with its score. Any other gives way once, and then its player withdraws."""
    schedule, report = scoreboard.schedule, []
    later = [turn for turn in schedule.waiting if turn not in schedule.stalled and not turn.put_off]
    for turn in schedule.stalled:
        if turn.played:
            report += turns.end_turn.run(scoreboard, turn)
        elif turn.entrant.person.seat and all(each.round != turn.round for each in later):
            report += players.withdraw.run(scoreboard, turn.entrant)
        else:
            turn.put_off, turn.lender = True, None
            report += turns.postpone.run(scoreboard, turn)
    return report
