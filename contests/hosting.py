"""What a host can do to a contest that is under way.

Each action refuses with a ValidationError, or returns a sentence for the record.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from contests import names
from contests.models import MOST_ENTRANTS, MOST_PLAYERS, Contest, Entrant, Turn
from contests.scoreboard import Scoreboard
from contests.settling import settle_night
from games.live.hub import Hub


def perform(contest: Contest, action: Callable[..., str], **arguments: Any) -> str:
    """Do one action, record it, and bring the tablet and the screens into line with it."""
    try:
        with transaction.atomic():
            locked = Contest.objects.locked(contest.pk) or contest
            description = action(Scoreboard(locked), **arguments)
            locked.save()
            locked.touch()
            locked.host_actions.create(kind=STORED_KINDS[action], description=description)
    except ValidationError:
        # This may be the second try at an action that a fault cut short.
        Hub.call(partial(settle_night, night=contest.night))
        raise
    Hub.call(partial(settle_night, night=locked.night, host_moved=action is move_hosting))
    return description


def rename(scoreboard: Scoreboard, entrant: int, name: str) -> str:
    who = find_entrant(scoreboard, entrant)
    old, who.name = who.name, names.clean_name(name)
    names.check_distinct(other.name for other in scoreboard.entrants)
    who.save()
    return _("Renamed %(old)s to %(new)s.") % {"old": old, "new": who.name}


def add(scoreboard: Scoreboard, name: str) -> str:
    name = names.clean_name(name)
    _require_unfinished(scoreboard)
    names.check_distinct([*(entrant.name for entrant in scoreboard.entrants), name])
    _require_free_place(scoreboard)
    if len(scoreboard.entrants) >= MOST_ENTRANTS:
        raise ValidationError(
            _("A contest lists at most %(limit)d, withdrawn players too.")
            % {"limit": MOST_ENTRANTS}
        )
    who = Entrant.objects.create(contest=scoreboard.contest, name=name)
    for number in sorted({turn.round for turn in scoreboard.unplayed}):
        Turn.objects.create(
            contest=scoreboard.contest,
            entrant=who,
            round=number,
            position=_last_place(scoreboard, number),
        )
    return _("Added %(name)s.") % {"name": name}


def postpone(scoreboard: Scoreboard, turn: int) -> str:
    waiting = find_turn(scoreboard, turn)
    if waiting not in scoreboard.queue:
        raise ValidationError(_("%(name)s's turn is not waiting to be played.") % _named(waiting))
    if waiting == [other for other in scoreboard.queue if other.round == waiting.round][-1]:
        raise ValidationError(_("%(name)s is already last in round %(round)d.") % _named(waiting))
    waiting.position = _last_place(scoreboard, waiting.round)
    waiting.save()
    return _("Postponed %(name)s to the end of round %(round)d.") % _named(waiting)


def withdraw(scoreboard: Scoreboard, entrant: int) -> str:
    who = find_entrant(scoreboard, entrant)
    _require_unfinished(scoreboard)
    if who.withdrawn:
        raise ValidationError(_("%(name)s has already withdrawn.") % {"name": who})
    who.withdrawn = True
    who.save()
    return _("Withdrew %(name)s.") % {"name": who}


def reinstate(scoreboard: Scoreboard, entrant: int) -> str:
    who = find_entrant(scoreboard, entrant)
    _require_unsealed(scoreboard)
    if not who.withdrawn:
        raise ValidationError(_("%(name)s has not withdrawn.") % {"name": who})
    _require_free_place(scoreboard)
    who.withdrawn = False
    who.save()
    # They miss a round only if the others have finished it and gone on to a later one.
    reached = max((turn.round for turn in scoreboard.turns if turn.begun), default=1)
    still_going = {turn.round for turn in scoreboard.unplayed}
    for turn in scoreboard.turns:
        if turn.entrant == who and not turn.begun:
            if turn.round < reached and turn.round not in still_going:
                turn.delete()
            elif turn.round <= reached:
                turn.position = _last_place(scoreboard, turn.round)
                turn.save()
    return _("Reinstated %(name)s.") % {"name": who}


def retake(scoreboard: Scoreboard, turn: int) -> str:
    first = find_turn(scoreboard, turn)
    _require_unsealed(scoreboard)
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
    return _("Gave %(name)s round %(round)d to play again.") % _named(first)


def finish(scoreboard: Scoreboard, include_incomplete: bool = False) -> str:
    _require_unfinished(scoreboard)
    scoreboard.contest.sealed_at = timezone.now()
    cut_short = scoreboard.incomplete_later_rounds
    if not cut_short:
        return _("Finished early.")
    if include_incomplete:
        done = ngettext(
            "Finished early, including round %(numbers)s.",
            "Finished early, including rounds %(numbers)s.",
            len(cut_short),
        )
    else:
        scoreboard.contest.left_out_rounds = cut_short
        done = ngettext(
            "Finished early, leaving out round %(numbers)s.",
            "Finished early, leaving out rounds %(numbers)s.",
            len(cut_short),
        )
    return done % {"numbers": ", ".join(map(str, cut_short))}


def close(scoreboard: Scoreboard) -> str:
    """Closes the night's earlier contests too, and the night if there is no later one."""
    contest, now = scoreboard.contest, timezone.now()
    contest.closed_at = contest.closed_at or now
    still_open = contest.night.contests.filter(closed_at=None)
    still_open.filter(created_at__lte=contest.created_at).update(closed_at=now)
    if not still_open.exists():
        contest.night.closed_at = now
        contest.night.save(update_fields=["closed_at"])
    return _("Closed the contest.")


def move_hosting(scoreboard: Scoreboard, device: str, after_changes: int | None = None) -> str:
    """`after_changes` makes a link work once: it fails if hosting has moved since."""
    night = scoreboard.contest.night
    if after_changes not in {None, night.host_changes}:
        raise ValidationError(_("This link has already been used."))
    night.host = device
    night.host_changes += 1
    night.save(update_fields=["host", "host_changes"])
    return _("Moved hosting to another device.")


# What `HostAction.kind` holds. The words are stored, so they outlast the functions' names.
STORED_KINDS: dict[Callable[..., str], str] = {
    rename: "rename",
    add: "add",
    postpone: "postpone",
    withdraw: "withdraw",
    reinstate: "reinstate",
    retake: "replay",
    finish: "finish",
    close: "close",
    move_hosting: "move_hosting",
}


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


def _named(turn: Turn) -> dict[str, object]:
    return {"name": turn.entrant, "round": turn.round}


def _last_place(scoreboard: Scoreboard, round_number: int) -> int:
    return max(turn.position for turn in scoreboard.all_turns if turn.round == round_number) + 1


def _require_unfinished(scoreboard: Scoreboard) -> None:
    if scoreboard.finished:
        raise ValidationError(_("The contest is finished. Start a rematch to play on."))


def _require_unsealed(scoreboard: Scoreboard) -> None:
    if scoreboard.contest.sealed_at:
        raise ValidationError(_("These results are final. Start a rematch to play on."))


def _require_free_place(scoreboard: Scoreboard) -> None:
    if len(scoreboard.active) >= MOST_PLAYERS:
        raise ValidationError(
            _("All %(limit)d places are taken. Withdraw someone first.") % {"limit": MOST_PLAYERS}
        )
