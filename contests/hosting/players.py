"""Actions on who is playing, when, and with what head start."""

from collections.abc import Mapping
from itertools import starmap

from django.contrib.humanize.templatetags.humanize import intcomma
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from contests.bounds import MOST_ENTRANTS, MOST_PLAYERS
from contests.hosting.checks import (
    Report,
    find_entrant,
    find_turn,
    require_unfinished,
    require_unsealed,
)
from contests.hosting.retakes import take_back_all
from contests.models import WARM_UP_ROUND
from contests.people import names, regulars, roster
from contests.results.scoreboard import Scoreboard
from contests.setup.entries import enter_late, last_place


def set_head_starts(scoreboard: Scoreboard, points: Mapping[str, int]) -> Report:
    """`points` goes by name, in any spelling that the duplicate check would call the same."""
    if scoreboard.finished:
        raise ValidationError(_("The contest is finished, so its head starts are final."))
    require_unsealed(scoreboard)
    by_key, done = {names.key_of(entrant.name): entrant for entrant in scoreboard.entrants}, []
    for name, head_start in points.items():
        if not (who := by_key.get(names.key_of(name))):
            raise ValidationError(
                _("Nobody in this contest is called “%(name).40s”.") % {"name": name}
            )
        done.append((who.name, who.head_start, head_start))
        who.head_start, who.head_start_typed = head_start, True
        who.save()
    return lambda: " ".join(starmap(_changed, done)) or _("Left the head starts as they were.")


def _changed(name: str, old: int, new: int) -> str:
    words = _("Changed the head start for %(name)s from %(old)s to %(new)s.")
    return words % {"name": name, "old": intcomma(old), "new": intcomma(new)}


def add(scoreboard: Scoreboard, name: str) -> Report:
    name, contest = names.clean_name(name), scoreboard.contest
    require_unfinished(scoreboard)
    require_unsealed(scoreboard)
    names.check_distinct([*(entrant.name for entrant in scoreboard.entrants), name])
    _require_free_place(scoreboard)
    if len(scoreboard.entrants) >= MOST_ENTRANTS:
        cause = _("A contest lists at most %(limit)d, withdrawn players too.")
        raise ValidationError(cause % {"limit": MOST_ENTRANTS})
    (person,) = roster.people_called(contest.night, [name])
    who = enter_late(scoreboard, person, sorted({turn.round for turn in scoreboard.queue.unplayed}))
    roster.check_room(contest.night)
    regulars.remember(contest.night.host, [person])
    if not who.head_start or who.turns.filter(round=WARM_UP_ROUND).exists():
        return lambda: _("Added %(name)s.") % {"name": name}
    return lambda: (
        _("Added %(name)s, with a head start of %(points)s.")
        % {"name": name, "points": intcomma(who.head_start)}
    )


def postpone(scoreboard: Scoreboard, turn: int) -> Report:
    waiting = find_turn(scoreboard, turn)
    named = {"name": waiting.entrant}
    if waiting not in scoreboard.queue.waiting:
        raise ValidationError(_("%(name)s's turn is not waiting to be played.") % named)
    this_round = [other for other in scoreboard.queue.waiting if other.round == waiting.round]
    if waiting == this_round[-1] and waiting not in scoreboard.queue.postponable:
        raise ValidationError(_("%(name)s is already last in this round.") % named)
    waiting.position = last_place(scoreboard, waiting.round)
    # All at once, the others go on or start without it.
    waiting.put_off |= scoreboard.contest.together
    waiting.stood_in = False
    waiting.save()
    return lambda: _("Postponed %(name)s to the end of the round.") % named


def withdraw(scoreboard: Scoreboard, entrant: int) -> Report:
    who = find_entrant(scoreboard, entrant)
    require_unfinished(scoreboard)
    if who.withdrawn:
        raise ValidationError(_("%(name)s has already withdrawn.") % {"name": who})
    take_back_all(scoreboard, who)
    scoreboard.contest.shortened_at = timezone.now()
    who.withdrawn = True
    who.save()
    return lambda: _("Withdrew %(name)s.") % {"name": who}


def reinstate(scoreboard: Scoreboard, entrant: int) -> Report:
    who, contest = find_entrant(scoreboard, entrant), scoreboard.contest
    if not contest.play_off_round:
        require_unsealed(scoreboard)
    if not who.withdrawn:
        raise ValidationError(_("%(name)s has not withdrawn.") % {"name": who})
    _require_free_place(scoreboard)
    scoreboard = take_back_all(scoreboard, who)
    who.withdrawn = False
    who.save()
    # They miss a round only if the others have finished it and gone on to a later one.
    first = min(turn.round for turn in scoreboard.all_turns)
    reached = max((turn.round for turn in scoreboard.turns if turn.begun), default=first)
    still_going = {turn.round for turn in scoreboard.queue.unplayed}
    for turn in scoreboard.turns:
        if turn.entrant == who and not turn.begun and contest.is_unsealed(turn.round):
            if turn.round < reached and turn.round not in still_going:
                turn.delete()
            elif turn.round <= reached:
                turn.position = last_place(scoreboard, turn.round)
                turn.save()
    return lambda: _("Reinstated %(name)s.") % {"name": who}


def _require_free_place(scoreboard: Scoreboard) -> None:
    if len(scoreboard.active) >= MOST_PLAYERS:
        cause = _("All %(limit)d places are taken. Withdraw someone first.")
        raise ValidationError(cause % {"limit": MOST_PLAYERS})
