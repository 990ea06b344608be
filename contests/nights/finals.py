"""Keeps a final's players in step with the results of its heats."""

from collections.abc import Mapping

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from contests.bounds import FEWEST_PLAYERS, MOST_PLAYERS
from contests.models import Contest, Person
from contests.nights import entries
from contests.results.heats import HeatResults
from contests.results.scoreboard import Scoreboard


def follow_heats(heats: HeatResults) -> bool:
    """Updates the players of a final that has not begun. True if they have changed."""
    final, finalists = heats.final, heats.finalists
    if not final or _has_begun(final):
        return False
    is_right = _has_the_finalists(heats, final)
    awaits_heats = not is_right and len(finalists) < FEWEST_PLAYERS
    if awaits_heats != final.contest.awaits_heats:
        Contest.objects.filter(pk=final.contest.pk).update(awaits_heats=awaits_heats)
    if is_right or awaits_heats:
        return False
    _change_finalists(final, finalists, typed_head_starts(heats))
    return True


def require_same_finalists(changed: Contest) -> None:
    """Refuses a change to a heat that a final which has begun could not follow."""
    heats = HeatResults.of(changed)
    if (
        heats
        and (final := heats.final)
        and _has_begun(final)
        and not _has_the_finalists(heats, final)
    ):
        raise ValidationError(
            _(
                "The final has begun, and this could change who plays in it. "
                "The host would have to discard the final first."
            )
        )


def _has_begun(final: Scoreboard) -> bool:
    return not final.untouched or final.result is not None


def _has_the_finalists(heats: HeatResults, final: Scoreboard) -> bool:
    return set(heats.finalists) == {who.person for who in final.entrants if who.qualified}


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
