"""What a host can do to a contest.

Each action takes its scoreboard, and refuses with a ValidationError or returns a report. That
is put into words twice: for the record in English, and for the host in their own language.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import translation

from contests.hosting.checks import Report
from contests.hosting.endings import close, end_night, finish, play_off
from contests.hosting.flagging import flag_changed_results
from contests.hosting.hosts import move_hosting, reopen
from contests.hosting.players import add, reinstate, rename, set_head_starts, withdraw
from contests.hosting.turns import postpone, retake, take_back
from contests.models import Contest
from contests.scoreboard import Scoreboard
from contests.settling import settle_night
from games.live.hub import Hub

__all__ = [
    "STORED_KINDS",
    "add",
    "close",
    "end_night",
    "finish",
    "move_hosting",
    "perform",
    "play_off",
    "postpone",
    "reinstate",
    "rename",
    "reopen",
    "retake",
    "set_head_starts",
    "take_back",
    "withdraw",
]

# What `HostAction.kind` holds. The words are stored, so they outlast the functions' names.
STORED_KINDS: dict[Callable[..., Report], str] = {
    rename: "rename",
    add: "add",
    set_head_starts: "head_start",
    postpone: "postpone",
    withdraw: "withdraw",
    reinstate: "reinstate",
    retake: "replay",
    take_back: "take_back",
    play_off: "play_off",
    finish: "finish",
    close: "close",
    end_night: "end_night",
    move_hosting: "move_hosting",
    reopen: "reopen",
}


def perform(contest: Contest, action: Callable[..., Report], **arguments: Any) -> str:
    """Do one action, record it, and bring the tablet and the screens into line with it."""
    try:
        with transaction.atomic():
            locked = Contest.objects.locked(contest.pk) or contest
            # An action changes the rows that it is given, so this copy is read apart.
            before = Scoreboard(Contest.objects.get(pk=contest.pk))
            report = action(Scoreboard(locked), **arguments)
            with translation.override(settings.LANGUAGE_CODE):
                description = report()
            locked.save()
            locked.touch()
            locked.host_actions.create(kind=STORED_KINDS[action], description=description)
            after = Scoreboard(locked)
            flag_changed_results(before, after)
            waiting = [turn.pk for turn in after.queue[1:] if turn.begun]
            locked.turns.filter(pk__in=waiting).update(put_off=True)
    except ValidationError:
        # This may be the second try at an action that a fault cut short.
        Hub.call(partial(settle_night, night=contest.night))
        raise
    Hub.call(partial(settle_night, night=locked.night, host_moved=action is move_hosting))
    return report()
