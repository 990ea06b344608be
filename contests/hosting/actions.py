"""Carries out one of the host's actions.

Each takes its contest's scoreboard, and refuses with a ValidationError or returns a report. That
is put into words twice: for the record in English, and for the host in their own language.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import translation

from contests import access
from contests.hosting import endings, moving, nights, players, renaming, retakes
from contests.hosting.checks import Report
from contests.hosting.flagging import flag_changed_results
from contests.live.stopping import stop_turns
from contests.models import Contest
from contests.nights import lifetime
from contests.results.scoreboard import Scoreboard
from contests.setup import finals
from contests.setup.starting import require_open
from games.live.hub import Hub

Action = Callable[..., Report]

# Each has the word that `HostAction.kind` holds. Being stored, those change only by a migration.
_ON_A_CONTEST: dict[Action, str] = {
    players.add: "add",
    players.set_head_starts: "head_start",
    players.postpone: "postpone",
    players.withdraw: "withdraw",
    players.reinstate: "reinstate",
    retakes.retake: "retake",
    retakes.take_back: "take_back",
    endings.play_off: "play_off",
    endings.finish: "finish",
    endings.discard: "discard",
    endings.bring_back: "bring_back",
}
_ON_THE_NIGHT: dict[Action, str] = {
    renaming.rename: "rename",
    nights.end_night: "end_night",
    moving.move_hosting: "move_hosting",
}
_ON_AN_ENDED_NIGHT: dict[Action, str] = {nights.carry_on: "carry_on", nights.reopen: "reopen"}
STORED_KINDS = _ON_A_CONTEST | _ON_THE_NIGHT | _ON_AN_ENDED_NIGHT


def perform(contest: Contest, action: Action, *, host: str | None, **arguments: Any) -> str:
    """Do it, record it, and bring the tablet and the screens into line with it.

    `host` is the device that asks, or None for staff and for whoever is taking over.
    """
    try:
        report = _record(contest, action, host, arguments)
    except ValidationError:
        # This may be the second try at an action that a fault cut short.
        Hub.call(partial(stop_turns, night=contest.night))
        raise
    Hub.call(partial(stop_turns, night=contest.night, host_moved=action is moving.move_hosting))
    return report()


@transaction.atomic
def _record(
    contest: Contest, action: Action, host: str | None, arguments: dict[str, Any]
) -> Report:
    if action in _ON_AN_ENDED_NIGHT:
        lifetime.lock_host(contest.night.host)
    if host is None:
        contest = Contest.objects.locked(contest.pk) or contest
    else:
        contest = access.locked_for_host(contest.pk, host)
    if action in _ON_THE_NIGHT or action is endings.bring_back:
        lifetime.require_open(contest.night)
    elif action in _ON_A_CONTEST:
        require_open(contest)

    if action in _ON_A_CONTEST:
        report = _change_contest(contest, action, arguments)
    else:
        report = action(Scoreboard.of(contest), **arguments)
        contest.night.touch()
    contest.night.note_edit()
    with translation.override(settings.LANGUAGE_CODE):
        contest.host_actions.create(kind=STORED_KINDS[action], description=report())
    return report


def _change_contest(contest: Contest, action: Action, arguments: dict[str, Any]) -> Report:
    # An action changes the rows that it is given, so this copy is read apart.
    before = Scoreboard.of(Contest.objects.select_related("night").get(pk=contest.pk))
    report = action(Scoreboard.of(contest), **arguments)
    contest.save()
    contest.touch()
    after = Scoreboard.of(contest)
    flag_changed_results(before, after)
    # These have been interrupted, so the tablet hands them over afresh.
    paused = [t for t in after.all_turns if t.begun and not t.ended and t != after.due]
    contest.turns.filter(pk__in=[turn.pk for turn in paused]).update(put_off=True)
    if not contest.is_final or action is endings.bring_back:
        finals.follow_heats(contest)
    return report
