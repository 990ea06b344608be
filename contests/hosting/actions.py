"""Carries out one of the host's actions.

Each takes its contest's scoreboard, or its night, and refuses with a ValidationError or returns a
report. That is put into words twice: for the record in English, and for the host in their language.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import translation

from contests import access
from contests.clubs import filing
from contests.hosting import (
    endings,
    live_turns,
    moving,
    nights,
    players,
    renaming,
    retakes,
    seats,
    warm_ups,
)
from contests.hosting.checks import Report
from contests.hosting.flagging import flag_changed_results
from contests.live.stopping import stop_turns
from contests.models import Contest, Night
from contests.nights import lifetime
from contests.results import pars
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
    warm_ups.offer: "offer_warm_up",
    warm_ups.skip: "skip_warm_up",
    warm_ups.skip_all: "skip_warm_ups",
    endings.play_off: "play_off",
    endings.finish: "finish",
    endings.discard: "discard",
    endings.bring_back: "bring_back",
    live_turns.go: "go",
    live_turns.end_turn: "end_turn",
    live_turns.call_phones: "call_phones",
}
_ON_THE_NIGHT: dict[Action, str] = {
    renaming.rename: "rename",
    nights.end_night: "end_night",
    moving.move_hosting: "move_hosting",
}
# These change no result, so pages of results need not load again.
_ON_SEATS: dict[Action, str] = {
    seats.admit: "admit",
    seats.admit_new: "admit_new",
    seats.remove: "remove",
    seats.remove_seat: "remove_seat",
    seats.set_joining: "joining",
}
_ON_AN_ENDED_NIGHT: dict[Action, str] = {nights.carry_on: "carry_on", nights.reopen: "reopen"}
STORED_KINDS = _ON_A_CONTEST | _ON_THE_NIGHT | _ON_SEATS | _ON_AN_ENDED_NIGHT


def perform(subject: Contest | Night, action: Action, *, host: str | None, **arguments: Any) -> str:
    """Do it, record it, and bring the tablet, the phones and the screens into line with it.

    `host` is the device that asks, or None for staff and for whoever is taking over.
    """
    night = subject if isinstance(subject, Night) else subject.night
    try:
        report = _record(night, subject, action, host, arguments)
    except ValidationError:
        # This may be the second try at an action that a fault cut short.
        Hub.call(partial(stop_turns, night=night))
        raise
    transaction.on_commit(partial(Hub.call, partial(stop_turns, night=night)))
    return report()


@transaction.atomic
def _record(
    night: Night,
    subject: Contest | Night,
    action: Action,
    host: str | None,
    arguments: dict[str, Any],
) -> Report:
    if action in _ON_AN_ENDED_NIGHT:
        lifetime.lock_host(night.host)
    night = get_object_or_404(Night.objects.select_for_update(), pk=night.pk)
    # Asked again under the lock, because hosting may have moved during the request.
    if host is not None:
        access.require_host(night, host)
    if action not in _ON_AN_ENDED_NIGHT:
        lifetime.require_open(night)
    # An action on the night goes on the record of its latest contest, if it has one yet.
    contests = night.contests.select_related("heats").order_by("touched_at")
    contest = contests.last() if subject == night else get_object_or_404(contests, pk=subject.pk)

    if contest and action in _ON_A_CONTEST:
        report = _change_contest(contest, action, arguments)
    else:
        report = action(night, **arguments)
        night.touch()
        if contest and action is renaming.rename:
            # A merge may have given someone a par.
            pars.follow_warm_ups(Scoreboard.of(contest))
    if action not in _ON_SEATS:
        night.note_edit()
        filing.file(night)
    if contest:
        with translation.override(settings.LANGUAGE_CODE):
            contest.host_actions.create(kind=STORED_KINDS[action], description=report())
    return report


def _change_contest(contest: Contest, action: Action, arguments: dict[str, Any]) -> Report:
    if action is not endings.bring_back:
        require_open(contest)
    # An action changes the rows that it is given, so this copy is read apart.
    before = Scoreboard.of(Contest.objects.select_related("night").get(pk=contest.pk))
    report = action(Scoreboard.of(contest), **arguments)
    contest.save()
    contest.touch()
    after = Scoreboard.of(contest)
    pars.follow_warm_ups(after)
    flag_changed_results(before, after)
    # These have been interrupted, so they are handed over afresh.
    paused = [t for t in after.all_turns if t.begun and not t.ended and t not in after.playable]
    # Those who were playing at once go on at once, if their contest is brought back.
    if not (contest.together and contest.discarded_at):
        contest.turns.filter(pk__in=[turn.pk for turn in paused]).update(put_off=True)
    if not contest.is_final or action is endings.bring_back:
        finals.follow_heats(contest)
    return report
