from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from contests.access import hosted_contest, readable_contest
from contests.scoreboard import Scoreboard
from games.views.boards import play_context
from games.web.links import shareable_url
from games.web.preferences import preferences_of
from games.web.spreadsheets import csv_response
from games.web.visitors import player_of


def contest_context(request: HttpRequest, scoreboard: Scoreboard) -> dict[str, Any]:
    return {
        "contest": scoreboard.contest,
        "scoreboard": scoreboard,
        "screen_url": shareable_url(request, reverse("screen", args=[scoreboard.contest.code])),
        "code_entry_url": shareable_url(request, reverse("tv")),
    }


@require_safe
def page(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    contest = hosted_contest(request, contest_id)
    scoreboard = Scoreboard(contest)
    context = contest_context(request, scoreboard)
    if last := scoreboard.last_played:
        rank = scoreboard.standing_of(last.entrant).rank
        tied = sum(row.rank == rank for row in scoreboard.standings) > 1
        context |= {"last": last, "last_rank": rank, "last_tied": tied}
    if scoreboard.due is None:
        return render(request, "contests/results.html", context)
    context |= play_context(
        contest.entry,
        f"/ws/contests/{contest.pk}/play/",
        preferences_of(player_of(request)),
        contest={
            "code": contest.code,
            "turn": scoreboard.due.pk,
            "toBeat": scoreboard.to_beat,
            "revision": scoreboard.revision,
            "revisionUrl": reverse("contest-revision", args=[contest.pk]),
        },
    )
    return render(request, "contests/turn.html", context)


@require_safe
def revision(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    return HttpResponse(Scoreboard(hosted_contest(request, contest_id)).revision, "text/plain")


@require_safe
def standings_json(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    return JsonResponse(Scoreboard(readable_contest(request, contest_id)).summary())


@require_safe
def standings_csv(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    scoreboard = Scoreboard(readable_contest(request, contest_id))
    left_out = scoreboard.contest.left_out_rounds
    rounds = [
        f"round {n}{' (left out)' if n in left_out else ''}" for n in scoreboard.round_numbers
    ]
    rows = [
        (
            row.rank,
            row.entrant.name,
            row.score,
            *(turn and turn.score for turn in row.turns),
            "withdrawn" if row.entrant.withdrawn else "",
        )
        for row in scoreboard.standings
    ]
    return csv_response("standings.csv", [("rank", "name", "score", *rounds, "note"), *rows])
