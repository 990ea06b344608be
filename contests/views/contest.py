"""A contest's own address, which shows whatever it has come to."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from contests.access import Role, contest_for
from contests.nights import focus
from contests.results.award_giving import give_awards
from contests.results.night import NightResults
from contests.results.scoreboard import Scoreboard
from contests.views.context import host_context
from contests.views.night import night_page
from contests.views.turn import turn_page

FINALE_IS_DUE_FOR = timedelta(seconds=30)


@require_safe
def page(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    contest = contest_for(request, contest_id, Role.HOST)
    if not contest.is_open or contest.awaits_heats:
        return night_page(request, contest, wanted=contest)
    context = host_context(request, contest)
    scoreboard = Scoreboard.of(contest)
    context |= {"scoreboard": scoreboard, **_last_result(scoreboard)}
    if scoreboard.due:
        return turn_page(request, scoreboard, scoreboard.due, context)
    results = NightResults.of(contest.night)
    give_awards(results, [scoreboard])
    heats = results.heats_of(contest)
    context |= {
        "number": sum(each.contest.created_at <= contest.created_at for each in results.kept),
        "just_finished": timezone.now() - contest.touched_at < FINALE_IS_DUE_FOR,
        "heats": None if heats and heats.is_decided else heats,
        "table": results.table_so_far,
    }
    return render(request, "contests/results.html", context)


def _last_result(scoreboard: Scoreboard) -> dict[str, Any]:
    if not (last := scoreboard.last_played):
        return {}
    rank = scoreboard.standing_of(last.entrant).rank
    tied = sum(row.rank == rank for row in scoreboard.standings) > 1
    return {"last": last, "last_rank": rank, "last_tied": tied}


@require_safe
def revision(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    night = contest_for(request, contest_id, Role.HOST).night
    return HttpResponse(focus.revision(night), "text/plain")
