"""Updates what is stored about a night but derived from the rest of it, such as head starts."""

from collections.abc import Collection

from django.db.models import F, Q
from django.utils import timezone

from contests.clubs import result_copies
from contests.models import Entrant, Night, Turn
from contests.nights import boosts, counts, entrant_teams, finals, stopping
from contests.people import controls
from contests.results.night import NightResults
from contests.results.pars import Pars
from contests.results.scoreboard import Scoreboard


def settle(night: Night, *, results_too: bool = True) -> None:
    """Brings the night's derived data up to date. It is idempotent. The caller saves the night."""
    if results_too:
        if not night.has_ended:
            _settle_unplayed_contests(night)
        boosts.follow(night)
        entrant_teams.follow(night)
        showable = night.contests.not_discarded().filter(awaits_heats=False)
        if not (night.focus_id and showable.filter(pk=night.focus_id).exists()):
            night.focus = showable.order_by("created_at").last()
        result_copies.rebuild_club_results(night)
    in_play = stopping.contests_in_play(night)
    for scoreboard in in_play:
        if (ready := scoreboard.schedule.ready) and ready == scoreboard.schedule.gathering:
            start_jointly(scoreboard, ready)
    counts.follow(night, in_play)
    night.unsettled = any(map(stopping.orders_for, in_play))


def start_jointly(scoreboard: Scoreboard, starting: Collection[Turn]) -> None:
    """Starts some of the gathered turns. The others play afterwards, and give back a lent phone.

    The start is stored on each turn's row, because their sockets may be on different servers.
    """
    gathered = Turn.objects.filter(pk__in=[turn.pk for turn in scoreboard.schedule.gathering])
    gathered.filter(pk__in=[turn.pk for turn in starting]).update(joint_start=timezone.now())
    gathered.filter(joint_start=None).update(put_off=True, lender=None)
    scoreboard.contest.night.note_play()
    for turn in starting:
        controls.note_played(turn.entrant.person, turn.contest.game)


def _settle_unplayed_contests(night: Night) -> None:
    """Updates finalists and Even out's head starts, in contests where nobody has played yet."""
    scored = Turn.objects.filter(contest__night=night, round__gt=0, session__ended_at__isnull=False)
    unsealed = night.contests.not_discarded().filter(sealed_at=None)
    unscored = unsealed.exclude(pk__in=scored.values("contest"))
    if not unscored.filter(Q(even_out=True) | Q(heat__gt=F("heats__count"))).exists():
        return
    results = NightResults.of(night)
    if [heats for heats in results.heats.values() if finals.follow_heats(heats)]:
        results = NightResults.of(night)
    for scoreboard in results.not_discarded:
        if scoreboard.contest.even_out and scoreboard.untouched and not scoreboard.finished:
            _even_out(results, scoreboard)


def _even_out(results: NightResults, scoreboard: Scoreboard) -> None:
    entrants = {entrant.name: entrant for entrant in scoreboard.entrants}
    typed = {name: who.head_start for name, who in entrants.items() if who.head_start_typed}
    due = Pars.of(results, scoreboard.contest, [*entrants]).head_starts([*entrants], typed)
    for name, who in entrants.items():
        if who.head_start != due[name]:
            Entrant.objects.filter(pk=who.pk).update(head_start=due[name])
