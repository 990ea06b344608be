"""Declares the host's actions, and carries one out."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple, TypeAlias

from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import QueryDict
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from contests import access
from contests.hosting.flagging import flag_changed_results
from contests.models import Contest, Entrant, HostAction, Night, Person, Turn
from contests.nights import finals, lifetime
from contests.nights.changing import changing, lock_hosts
from contests.results.allowed import RULES, why_not
from contests.results.heats import HeatResults
from contests.results.scoreboard import Scoreboard


class Sentence(NamedTuple):
    english: str
    details: dict[str, Any]


Report: TypeAlias = list[Sentence]


class At(Enum):
    """Where a host's device can ask for an action."""

    PUBLIC = "{}/"
    """Directly under the contest's address, as docs/protocol.md promises."""
    TOOLS = "tools/{}/"
    SEATS = "seats"
    NOWHERE = ""


@dataclass(frozen=True)
class Action:
    """Something that a host can do: its function, its form and where it is asked for.

    `run` takes a scoreboard if the action has a rule in contests.results.allowed, or else a night,
    and then the form's fields. It returns a report or raises ValidationError.
    """

    run: Callable[..., Report]
    kind: str
    """The action's name. It is stored in HostAction, so changing it needs a migration."""
    form: type[forms.Form] = forms.Form
    at: At = At.TOOLS
    asks_first: bool = False
    leads_to: str = "panel"
    on_an_ended_night: bool = False

    @property
    def slug(self) -> str:
        return self.kind.replace("_", "-")

    def read(self, data: QueryDict) -> dict[str, Any]:
        """The cleaned fields of its form. Raises ValidationError with the first error."""
        if (form := self.form(data)).errors:
            raise next(iter(form.errors.as_data().values()))[0]
        return form.cleaned_data


ACTIONS: dict[str, Action] = {}
"""Every declared action, by its slug."""


def action(kind: str, *args: Any, **options: Any) -> Callable[[Callable[..., Report]], Action]:
    def declare(run: Callable[..., Report]) -> Action:
        declared = Action(run, kind, *args, **options)
        return ACTIONS.setdefault(declared.slug, declared)

    return declare


def said(english: str, **details: object) -> Report:
    """A report of one sentence. Mark it with `gettext_noop` if the host is shown it."""
    return [Sentence(english, {name: _as_stored(each) for name, each in details.items()})]


def perform(subject: Contest | Night, action: Action, *, host: str | None, **fields: Any) -> str:
    """Carries out an action and records it. Returns its report, in the current language.

    `host` is the device that asks, or None to skip that check, as for staff or a take-over.
    """
    known = subject if isinstance(subject, Night) else subject.night
    with transaction.atomic():
        lock_hosts(known.host)
        with changing(known.pk) as night:
            if host is not None:
                access.require_host(night, host)
            if not action.on_an_ended_night:
                lifetime.require_open(night)
            elif not night.has_ended:
                raise ValidationError(_("This night has not ended."))
            # An action on the night goes on the record of its latest contest, if it has one yet.
            contests = night.contests.select_related("heats").order_by("created_at")
            is_named = isinstance(subject, Contest)
            contest = get_object_or_404(contests, pk=subject.pk) if is_named else contests.last()
            if contest and action.kind in RULES:
                report = _change_contest(contest, action, fields)
            else:
                report = action.run(night, **fields)
            if not night.has_ended:
                night.touch()
            records = [
                HostAction(contest=contest, kind=action.kind, sentence=english, details=details)
                for english, details in report
            ]
            HostAction.objects.bulk_create(records if contest else [])
    return " ".join(map(str, records))


def require_allowed(
    scoreboard: Scoreboard, action: Action, fields: dict[str, Any]
) -> dict[str, Any]:
    """Raises ValidationError if the action's rule forbids it now.

    Returns the fields, with the id of a turn or an entrant replaced by the object.
    """
    if cause := why_not(scoreboard, action.kind):
        raise ValidationError(cause)
    choices: dict[str, tuple[list[Any], str]] = {
        "turn": (scoreboard.turns, _("That turn has been replaced, or is not in this contest.")),
        "entrant": (scoreboard.entrants, _("That player is not in this contest.")),
    }
    for name in choices.keys() & fields.keys():
        among, cause = choices[name]
        if not (found := [each for each in among if each.pk == fields[name]]):
            raise ValidationError(cause)
        if cause := why_not(scoreboard, action.kind, found[0]):
            raise ValidationError(cause)
        fields = fields | {name: found[0]}
    return fields


def _change_contest(contest: Contest, action: Action, fields: dict[str, Any]) -> Report:
    night, scoreboard = contest.night, Scoreboard.of(contest)
    fields = require_allowed(scoreboard, action, fields)
    # An action changes the rows that it is given, so `before` is read separately.
    before, doubled = Scoreboard.of(night.contests.get(pk=contest.pk)), _in_two_heats(contest)
    report = action.run(scoreboard, **fields)
    contest.save()
    after = Scoreboard.of(contest)
    if after.due and before.finished:
        Contest.objects.filter(pk=contest.pk).update(reopened=True)
    for person in _in_two_heats(contest) - doubled:
        raise ValidationError(
            _("%(name)s is in another heat, and nobody plays in two.") % {"name": person}
        )
    if not contest.is_final or before.contest.discarded_at:
        finals.require_same_finalists(contest)
    flag_changed_results(before, after)
    # These have been interrupted, so they are handed over afresh. Those who were playing at once
    # go on at once, though, if their contest is brought back.
    if not (contest.together and contest.discarded_at):
        paused = [t for t in after.all_turns if t.begun and not t.ended and t not in after.playable]
        contest.turns.filter(pk__in=[turn.pk for turn in paused]).update(put_off=True)
    if after.schedule.on_show:
        night.focus = contest
    elif night.focus_id == contest.pk or before.contest.discarded_at:
        night.focus = None  # Settling picks the newest.
    return report


def _in_two_heats(contest: Contest) -> set[Person]:
    heats = HeatResults.of(contest)
    return heats.in_two_heats if heats else set()


def _as_stored(detail: object) -> object:
    if isinstance(detail, Turn):
        return {"round": detail.round}
    if isinstance(detail, Entrant | Person):
        detail = [detail]
    if isinstance(detail, list):
        return [each.person_id if isinstance(each, Entrant) else each.pk for each in detail]
    return detail
