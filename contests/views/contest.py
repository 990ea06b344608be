"""The host's page for a contest: the ranking screen, with the next step or a turn to play."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from contests.access import Role, contest_for
from contests.models import Club, Turn
from contests.nights import lifetime
from contests.people import colours, roster
from contests.results.night import NightResults
from contests.results.scoreboard import Scoreboard
from contests.results.status import ContestStatus
from contests.topics import skip_topic
from contests.views.context import borrow_hosts_settings, host_context
from contests.views.night import night_page
from contests.views.taking_over import offer_to_owner
from contests.views.turn import picker_context, turn_page
from games.live.hub import Hub

_NOTHING_TO_SHOW = {ContestStatus.DISCARDED, ContestStatus.AWAITS_HEATS}


@require_safe
def page(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    contest = contest_for(request, contest_id, Role.HOST, Role.OWNER)
    if offer := offer_to_owner(request, contest):
        return offer
    night, scoreboard = contest.night, Scoreboard.of(contest)
    is_past = night.focus_id != contest.pk and not scoreboard.schedule.on_show
    if is_past or scoreboard.status in _NOTHING_TO_SHOW:
        return night_page(request, contest, wanted=contest)
    context = host_context(request, night) | {"contest": contest, "scoreboard": scoreboard}
    context["entry"] = contest.entry
    if scoreboard.schedule.on_show:
        return _in_play(request, scoreboard, context)
    results = NightResults.of(night)
    heats = results.heats_of(contest)
    context |= {"results": results, "heats": None if heats and heats.is_decided else heats}
    if night.has_ended:
        context["can_be_carried_on"] = lifetime.can_be_carried_on(night)
        context["club"] = Club.objects.of_night(night)
    return render(request, "hosting/show.html", context)


@require_POST
def skip_finale(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    """Tells the screens to skip the finale. Nothing is stored: one that misses it plays on."""
    Hub.announce(skip_topic(contest_for(request, contest_id, Role.HOST).code))
    return HttpResponse(status=204)


def _in_play(request: HttpRequest, scoreboard: Scoreboard, context: dict[str, Any]) -> HttpResponse:
    contest = scoreboard.contest
    borrow_hosts_settings(request, contest.night)
    if not (turn := _turn_to_play_here(scoreboard, request.GET.get("turn"))):
        return render(request, "hosting/show.html", context)
    ids = [contest.pk, turn.entrant_id]
    context |= _last_result(scoreboard) | {"language_url": reverse("players-language", args=ids)}
    closed = colours.closed_to(
        badge := turn.entrant.person.badge, roster.badges_in_use(contest.night)
    )
    context |= picker_context(reverse("players-colour", args=ids), badge, closed)
    urls = f"/ws/contests/{contest.pk}/play/", reverse("controls", args=ids)
    return turn_page(request, "hosting/turn.html", scoreboard, turn, *urls, context)


def _turn_to_play_here(scoreboard: Scoreboard, asked_for: str | None) -> Turn | None:
    """The turn for the host's device to open, if any.

    Opening a turn takes it from its phone, so a phone's turn is opened only on request.
    """
    playable = scoreboard.playable
    candidates = [
        *(turn for turn in playable if str(turn.pk) == asked_for),
        *(turn for turn in playable if turn.is_on_hosts_device),
        *(turn for turn in playable if not turn.phone),
    ]
    return next(iter(candidates), None)


def _last_result(scoreboard: Scoreboard) -> dict[str, Any]:
    if not (last := scoreboard.last_played) or last.joint_start:
        return {}
    if scoreboard.party:
        is_same_round = last.round == scoreboard.playable[0].round
        return {"last": last, "last_total": last.boosted(last.score or 0)} if is_same_round else {}
    rank = scoreboard.standing_of(last.entrant).rank
    tied = sum(row.rank == rank for row in scoreboard.standings) > 1
    return {"last": last, "last_rank": rank, "last_tied": tied}
