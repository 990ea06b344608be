"""Actions on who is playing, and with what head start."""

from collections.abc import Mapping

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from contests.hosting.actions import At, Report, action, said
from contests.hosting.forms import EntrantForm, HeadStartsForm, NameForm
from contests.hosting.turns import take_back_all
from contests.models import Entrant
from contests.nights.entries import enter_late, last_place
from contests.people import regulars, roster
from contests.results.scoreboard import Scoreboard
from games import names


@action("head_start", HeadStartsForm, At.PUBLIC)
def set_head_starts(scoreboard: Scoreboard, points: Mapping[str, int]) -> Report:
    """Sets head starts by name, in any spelling that the duplicate check treats as the same."""
    by_key, report = {entrant.person.key: entrant for entrant in scoreboard.entrants}, []
    for name, head_start in points.items():
        if not (who := by_key.get(names.stored_key(name))):
            cause = _("Nobody in this contest is called “%(name).40s”.")
            raise ValidationError(cause % {"name": name})
        done = gettext_noop("Changed the head start for %(name)s from %(old)s to %(new)s.")
        report += said(done, name=who, old=who.head_start, new=head_start)
        who.head_start, who.head_start_typed = head_start, True
        who.save()
    return report or said(gettext_noop("Left the head starts as they were."))


@action("add", NameForm, At.PUBLIC)
def add(scoreboard: Scoreboard, name: str) -> Report:
    name, night = names.clean_name(name), scoreboard.contest.night
    names.check_distinct([*(entrant.name for entrant in scoreboard.entrants), name])
    (person,) = roster.line_up(night, [name])
    rounds = sorted({turn.round for turn in scoreboard.schedule.unplayed} - _paid(scoreboard))
    who = enter_late(scoreboard, person, rounds)
    roster.check_room(night)
    regulars.remember(night.host, [person])
    if not who.head_start or any(turn.warm_up for turn in who.turns.all()):
        return said(gettext_noop("Added %(name)s."), name=who)
    done = gettext_noop("Added %(name)s, with a head start of %(points)s.")
    return said(done, name=who, points=who.head_start)


@action("withdraw", EntrantForm, asks_first=True, leads_to="contest")
def withdraw(scoreboard: Scoreboard, entrant: Entrant) -> Report:
    take_back_all(scoreboard, entrant)
    scoreboard.contest.shortened_at = timezone.now()
    _set_withdrawn(entrant, withdrawn=True)
    return said("Withdrew %(name)s.", name=entrant)


@action("reinstate", EntrantForm)
def reinstate(scoreboard: Scoreboard, entrant: Entrant) -> Report:
    scoreboard, contest = take_back_all(scoreboard, entrant), scoreboard.contest
    paid = _paid(scoreboard)
    _set_withdrawn(entrant, withdrawn=False)
    # They miss a round only if the others have finished it and gone on to a later one.
    first = min(turn.round for turn in scoreboard.all_turns)
    reached = max((turn.round for turn in scoreboard.turns if turn.begun), default=first)
    still_going = {turn.round for turn in scoreboard.schedule.unplayed}
    for turn in scoreboard.turns:
        if turn.entrant == entrant and not turn.begun and contest.is_unsealed(turn.round):
            if turn.round in paid or (turn.round < reached and turn.round not in still_going):
                turn.replaced = True
                turn.save()
            elif turn.round <= reached:
                turn.position = last_place(scoreboard, turn.round)
                turn.save()
    return said(gettext_noop("Reinstated %(name)s."), name=entrant)


def _paid(scoreboard: Scoreboard) -> set[int]:
    """The numbers of a party's rounds that are over, whose points the room has seen."""
    return {each.number for each in scoreboard.party.rounds} if scoreboard.party else set()


def _set_withdrawn(entrant: Entrant, *, withdrawn: bool) -> None:
    entrant.withdrawn = entrant.person.sits_out = withdrawn
    entrant.save()
    entrant.person.save(update_fields=["sits_out"])
