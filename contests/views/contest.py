"""A contest's own address, which shows whatever it has come to."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from contests.access import Role, contest_for
from contests.models import Turn
from contests.people import colours, roster
from contests.results.award_giving import give_awards
from contests.results.night import NightResults
from contests.results.scoreboard import Scoreboard
from contests.results.status import ContestStatus
from contests.views.context import borrow_hosts_settings, host_context
from contests.views.night import night_page
from contests.views.taking_over import offer_to_owner
from contests.views.turn import picker_context, turn_page

FINALE_IS_DUE_FOR = timedelta(seconds=30)
_NOTHING_TO_SHOW = {ContestStatus.DISCARDED, ContestStatus.AWAITS_HEATS}


@require_safe
def page(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    contest = contest_for(request, contest_id, Role.HOST, Role.OWNER)
    if offer := offer_to_owner(request, contest):
        return offer
    scoreboard = Scoreboard.of(contest)
    if contest.night.has_ended or scoreboard.status in _NOTHING_TO_SHOW:
        return night_page(request, contest, wanted=contest)
    context = host_context(request, contest)
    context |= {"scoreboard": scoreboard, "entry": contest.entry, **_last_result(scoreboard)}
    if not scoreboard.finished:
        return _in_play(request, scoreboard, context)
    results = NightResults.of(contest.night)
    give_awards(results, [scoreboard])
    heats = results.heats_of(contest)
    context |= {
        "number": sum(
            each.contest.created_at <= contest.created_at for each in results.not_discarded
        ),
        "just_finished": timezone.now() - scoreboard.finished_at < FINALE_IS_DUE_FOR,
        "heats": None if heats and heats.is_decided else heats,
        "table": results.table_so_far,
        "newcomers": roster.newcomers(contest.night),
    }
    return render(request, "contests/results.html", context)


def _in_play(request: HttpRequest, scoreboard: Scoreboard, context: dict[str, Any]) -> HttpResponse:
    contest = scoreboard.contest
    borrow_hosts_settings(request, contest.night)
    context["head_start_boxes"] = [(who, who.head_start) for who in scoreboard.active]
    if not (turn := _turn_to_play_here(scoreboard, request.GET.get("turn"))):
        return render(request, "contests/roll_call.html", context)
    ids = [contest.pk, turn.entrant_id]
    context["language_url"] = reverse("players-language", args=ids)
    closed = colours.closed_to(turn.entrant.badge, roster.badges_in_use(contest.night))
    context |= picker_context(reverse("players-colour", args=ids), turn.entrant.badge, closed)
    urls = f"/ws/contests/{contest.pk}/play/", reverse("controls", args=ids)
    return turn_page(request, "contests/host_turn.html", scoreboard, turn, *urls, context)


def _turn_to_play_here(scoreboard: Scoreboard, asked_for: str | None) -> Turn | None:
    """Opening a turn takes it from its phone, so that is never done unasked."""
    playable = scoreboard.playable
    candidates = [
        *(turn for turn in playable if str(turn.pk) == asked_for),
        *(turn for turn in playable if turn.is_on_hosts_device),
        *(turn for turn in playable if len(playable) == 1 and not turn.entrant.person.seat),
    ]
    return next(iter(candidates), None)


def _last_result(scoreboard: Scoreboard) -> dict[str, Any]:
    if not (last := scoreboard.last_played) or scoreboard.schedule.is_in_mid_race:
        return {}
    rank = scoreboard.standing_of(last.entrant).rank
    tied = sum(row.rank == rank for row in scoreboard.standings) > 1
    return {"last": last, "last_rank": rank, "last_tied": tied}
