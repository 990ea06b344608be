"""Keeps a final's players those whom its heats send to it."""

from collections.abc import Mapping

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from contests.bounds import FEWEST_PLAYERS, MOST_PLAYERS
from contests.models import Contest, Person
from contests.results.heats import HeatResults
from contests.results.night import NightResults
from contests.results.scoreboard import Scoreboard
from contests.setup import entries


def follow_heats(changed: Contest) -> None:
    """Call under the night's lock, inside the transaction that a refusal should undo."""
    heats = NightResults.of(changed.night).heats_of(changed) if changed.heats else None
    if not (heats and heats.final):
        return
    final, finalists = heats.final, heats.finalists
    if set(finalists) == {entrant.person for entrant in final.entrants if entrant.qualified}:
        awaits_heats = False
    elif not final.untouched:
        raise ValidationError(
            _(
                "The final has begun, and this could change who plays in it. "
                "The host would have to discard the final first."
            )
        )
    elif not (awaits_heats := len(finalists) < FEWEST_PLAYERS):
        _change_finalists(final, finalists, typed_head_starts(heats))
    Contest.objects.filter(pk=final.contest.pk).update(awaits_heats=awaits_heats)


def update_waiting(**filters: object) -> None:
    """For finals that were waiting for a heat, which may be complete by now."""
    for waiting in Contest.objects.kept().filter(awaits_heats=True, **filters):
        with transaction.atomic():
            if (final := Contest.objects.locked(waiting.pk)) and final.awaits_heats:
                follow_heats(final)
                final.refresh_from_db(fields=["awaits_heats"])
                if not final.awaits_heats:
                    final.night.note_edit()


def typed_head_starts(heats: HeatResults) -> dict[str, int]:
    return {who.name: who.head_start for heat in heats.started for who in heat.entrants}


def _change_finalists(final: Scoreboard, finalists: list[Person], typed: Mapping[str, int]) -> None:
    contest = final.contest
    contest.entrants.filter(qualified=True).exclude(person__in=finalists).delete()
    for person in finalists:
        final = Scoreboard.of(contest)
        if person not in {entrant.person for entrant in final.entrants}:
            entries.enter_late(final, person, final.round_numbers, typed.get(person.name, 0))
    contest.entrants.filter(person__in=finalists).update(qualified=True)
    # Someone whom the host added gives way to those who earned their place.
    active = contest.entrants.filter(withdrawn=False).order_by("-qualified", "pk")
    contest.entrants.filter(pk__in=active.values("pk")[MOST_PLAYERS:]).update(withdrawn=True)
