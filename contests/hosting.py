"""What a host can do to a contest that is under way.

Each action refuses with a ValidationError, or returns a sentence for the record.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from contests import names
from contests.models import MOST_ENTRANTS, MOST_PLAYERS, Contest, Entrant, HostAction, Turn
from contests.scoreboard import Scoreboard
from contests.settling import settle
from games.live.hub import Hub


def perform(contest: Contest, action: Callable[..., str], **arguments: Any) -> str:
    """Do one action, record it, and bring the tablet and the screens into line with it."""
    try:
        with transaction.atomic():
            locked = Contest.objects.select_for_update().get(pk=contest.pk)
            description = action(Scoreboard(locked), **arguments)
            locked.touched_at = timezone.now()
            locked.save()
            HostAction.objects.create(
                contest=locked, kind=STORED_KINDS[action], description=description
            )
    except ValidationError:
        # This may be the second try at an action that a fault cut short.
        Hub.call(partial(settle, scoreboard=Scoreboard(Contest.objects.get(pk=contest.pk))))
        raise
    Hub.call(partial(settle, scoreboard=Scoreboard(locked), host_moved=action is move_hosting))
    return description


def rename(scoreboard: Scoreboard, entrant: int, name: str) -> str:
    who = find_entrant(scoreboard, entrant)
    old, who.name = who.name, names.clean_name(name)
    names.check_distinct(other.name for other in scoreboard.entrants)
    who.save()
    return f"Renamed {old} to {who.name}"


def add(scoreboard: Scoreboard, name: str) -> str:
    name = names.clean_name(name)
    _require_unfinished(scoreboard)
    names.check_distinct([*(entrant.name for entrant in scoreboard.entrants), name])
    _require_free_place(scoreboard)
    if len(scoreboard.entrants) >= MOST_ENTRANTS:
        raise ValidationError(f"A contest lists at most {MOST_ENTRANTS}, withdrawn players too.")
    who = Entrant.objects.create(contest=scoreboard.contest, name=name)
    for number in sorted({turn.round for turn in scoreboard.unplayed}):
        Turn.objects.create(
            contest=scoreboard.contest,
            entrant=who,
            round=number,
            position=_last_place(scoreboard, number),
        )
    return f"Added {name}"


def postpone(scoreboard: Scoreboard, turn: int) -> str:
    waiting = find_turn(scoreboard, turn)
    if waiting not in scoreboard.queue:
        raise ValidationError(f"{waiting.entrant}'s turn is not waiting to be played.")
    if waiting == [other for other in scoreboard.queue if other.round == waiting.round][-1]:
        raise ValidationError(f"{waiting.entrant} is already last in round {waiting.round}.")
    waiting.position = _last_place(scoreboard, waiting.round)
    waiting.save()
    return f"Postponed {waiting.entrant} to the end of round {waiting.round}"


def withdraw(scoreboard: Scoreboard, entrant: int) -> str:
    who = find_entrant(scoreboard, entrant)
    _require_unfinished(scoreboard)
    if who.withdrawn:
        raise ValidationError(f"{who} has already withdrawn.")
    who.withdrawn = True
    who.save()
    return f"Withdrew {who}"


def reinstate(scoreboard: Scoreboard, entrant: int) -> str:
    who = find_entrant(scoreboard, entrant)
    _require_unsealed(scoreboard)
    if not who.withdrawn:
        raise ValidationError(f"{who} has not withdrawn.")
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
    return f"Reinstated {who}"


def retake(scoreboard: Scoreboard, turn: int) -> str:
    first = find_turn(scoreboard, turn)
    _require_unsealed(scoreboard)
    if not first.begun:
        raise ValidationError(f"{first.entrant} has not played that turn yet.")
    if first.entrant.withdrawn:
        raise ValidationError(f"Reinstate {first.entrant} first.")
    first.replaced = True
    first.save()
    front = min(other.position for other in scoreboard.turns) - 1
    Turn.objects.create(
        contest=scoreboard.contest, entrant=first.entrant, round=first.round, position=front
    )
    return f"Gave {first.entrant} round {first.round} to play again"


def finish(scoreboard: Scoreboard, include_incomplete: bool = False) -> str:
    _require_unfinished(scoreboard)
    scoreboard.contest.sealed_at = timezone.now()
    cut_short = scoreboard.incomplete_later_rounds
    if not cut_short:
        return "Finished early"
    if not include_incomplete:
        scoreboard.contest.left_out_rounds = cut_short
    rounds = " and ".join(map(str, cut_short))
    return f"Finished early, {'including' if include_incomplete else 'leaving out'} round {rounds}"


def close(scoreboard: Scoreboard) -> str:
    scoreboard.contest.closed_at = scoreboard.contest.closed_at or timezone.now()
    return "Closed the contest"


def move_hosting(scoreboard: Scoreboard, device: str, after_changes: int | None = None) -> str:
    """`after_changes` makes a link work once: it fails if hosting has moved since."""
    contest = scoreboard.contest
    if after_changes not in {None, contest.host_changes}:
        raise ValidationError("This link has already been used.")
    contest.host, contest.form_token = device, ""
    contest.host_changes += 1
    return "Moved hosting to another device"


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
    raise ValidationError("That player is not in this contest.")


def find_turn(scoreboard: Scoreboard, pk: int) -> Turn:
    for turn in scoreboard.turns:
        if turn.pk == pk:
            return turn
    raise ValidationError("That turn has been replaced, or is not in this contest.")


def _last_place(scoreboard: Scoreboard, round_number: int) -> int:
    return max(turn.position for turn in scoreboard.all_turns if turn.round == round_number) + 1


def _require_unfinished(scoreboard: Scoreboard) -> None:
    if scoreboard.finished:
        raise ValidationError("The contest is finished. Start a rematch to play on.")


def _require_unsealed(scoreboard: Scoreboard) -> None:
    if scoreboard.contest.sealed_at:
        raise ValidationError("These results are final. Start a rematch to play on.")


def _require_free_place(scoreboard: Scoreboard) -> None:
    if len(scoreboard.active) >= MOST_PLAYERS:
        raise ValidationError(f"All {MOST_PLAYERS} places are taken. Withdraw someone first.")
