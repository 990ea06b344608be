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
            HostAction.objects.create(contest=locked, kind=action.__name__, description=description)
    except ValidationError:
        # This may be the second try at an action that a fault cut short.
        Hub.call(partial(settle, board=Scoreboard(Contest.objects.get(pk=contest.pk))))
        raise
    Hub.call(partial(settle, board=Scoreboard(locked), host_moved=action is move_hosting))
    return description


def rename(board: Scoreboard, entrant: int, name: str) -> str:
    who = find_entrant(board, entrant)
    old, who.name = who.name, names.clean_name(name)
    names.check_distinct(other.name for other in board.entrants)
    who.save()
    return f"Renamed {old} to {who.name}"


def add(board: Scoreboard, name: str) -> str:
    name = names.clean_name(name)
    _require_unfinished(board)
    names.check_distinct([*(entrant.name for entrant in board.entrants), name])
    _require_free_place(board)
    if len(board.entrants) >= MOST_ENTRANTS:
        raise ValidationError(f"A contest lists at most {MOST_ENTRANTS}, withdrawn players too.")
    who = Entrant.objects.create(contest=board.contest, name=name)
    for number in sorted({turn.round for turn in board.unplayed}):
        Turn.objects.create(
            contest=board.contest, entrant=who, round=number, position=_last_place(board, number)
        )
    return f"Added {name}"


def postpone(board: Scoreboard, turn: int) -> str:
    waiting = find_turn(board, turn)
    if waiting not in board.queue:
        raise ValidationError(f"{waiting.entrant}'s turn is not waiting to be played.")
    if waiting == [other for other in board.queue if other.round == waiting.round][-1]:
        raise ValidationError(f"{waiting.entrant} is already last in round {waiting.round}.")
    waiting.position = _last_place(board, waiting.round)
    waiting.save()
    return f"Postponed {waiting.entrant} to the end of round {waiting.round}"


def withdraw(board: Scoreboard, entrant: int) -> str:
    who = find_entrant(board, entrant)
    _require_unfinished(board)
    if who.withdrawn:
        raise ValidationError(f"{who} has already withdrawn.")
    who.withdrawn = True
    who.save()
    return f"Withdrew {who}"


def reinstate(board: Scoreboard, entrant: int) -> str:
    who = find_entrant(board, entrant)
    _require_unsealed(board)
    if not who.withdrawn:
        raise ValidationError(f"{who} has not withdrawn.")
    _require_free_place(board)
    who.withdrawn = False
    who.save()
    # They miss a round only if the others have finished it and gone on to a later one.
    reached = max((turn.round for turn in board.turns if turn.begun), default=1)
    still_going = {turn.round for turn in board.unplayed}
    for turn in board.turns:
        if turn.entrant == who and not turn.begun:
            if turn.round < reached and turn.round not in still_going:
                turn.delete()
            elif turn.round <= reached:
                turn.position = _last_place(board, turn.round)
                turn.save()
    return f"Reinstated {who}"


def replay(board: Scoreboard, turn: int) -> str:
    first = find_turn(board, turn)
    _require_unsealed(board)
    if not first.begun:
        raise ValidationError(f"{first.entrant} has not played that turn yet.")
    if first.entrant.withdrawn:
        raise ValidationError(f"Reinstate {first.entrant} first.")
    first.replaced = True
    first.save()
    front = min(other.position for other in board.turns) - 1
    Turn.objects.create(
        contest=board.contest, entrant=first.entrant, round=first.round, position=front
    )
    return f"Gave {first.entrant} round {first.round} to play again"


def finish(board: Scoreboard, include_incomplete: bool = False) -> str:
    _require_unfinished(board)
    board.contest.sealed_at = timezone.now()
    cut_short = board.incomplete_later_rounds
    if not cut_short:
        return "Finished early"
    if not include_incomplete:
        board.contest.left_out_rounds = cut_short
    rounds = " and ".join(map(str, cut_short))
    return f"Finished early, {'including' if include_incomplete else 'leaving out'} round {rounds}"


def close(board: Scoreboard) -> str:
    board.contest.closed_at = board.contest.closed_at or timezone.now()
    return "Closed the contest"


def move_hosting(board: Scoreboard, device: str, after_changes: int | None = None) -> str:
    """`after_changes` makes a link work once: it fails if hosting has moved since."""
    contest = board.contest
    if after_changes not in {None, contest.host_changes}:
        raise ValidationError("This link has already been used.")
    contest.host, contest.form_token = device, ""
    contest.host_changes += 1
    return "Moved hosting to another device"


def find_entrant(board: Scoreboard, pk: int) -> Entrant:
    for entrant in board.entrants:
        if entrant.pk == pk:
            return entrant
    raise ValidationError("That player is not in this contest.")


def find_turn(board: Scoreboard, pk: int) -> Turn:
    for turn in board.turns:
        if turn.pk == pk:
            return turn
    raise ValidationError("That turn has been replaced, or is not in this contest.")


def _last_place(board: Scoreboard, round_number: int) -> int:
    return max(turn.position for turn in board.all_turns if turn.round == round_number) + 1


def _require_unfinished(board: Scoreboard) -> None:
    if board.finished:
        raise ValidationError("The contest is finished. Start a rematch to play on.")


def _require_unsealed(board: Scoreboard) -> None:
    if board.contest.sealed_at:
        raise ValidationError("These results are final. Start a rematch to play on.")


def _require_free_place(board: Scoreboard) -> None:
    if len(board.active) >= MOST_PLAYERS:
        raise ValidationError(f"All {MOST_PLAYERS} places are taken. Withdraw someone first.")
