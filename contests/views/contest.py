from datetime import timedelta
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone, translation
from django.views.decorators.http import require_POST, require_safe

from contests import nights, regulars, setup
from contests.access import hosted_contest, readable_contest
from contests.honours import honoured
from contests.models import Regular, Turn
from contests.scoreboard import Scoreboard
from games.views.boards import play_context
from games.views.language import no_such_language
from games.web import languages, preferences
from games.web.links import shareable_url
from games.web.spreadsheets import csv_response
from games.web.visitors import player_of

FINALE_IS_DUE_FOR = timedelta(seconds=30)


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
    scoreboard = honoured(Scoreboard(contest))
    context = contest_context(request, scoreboard)
    if last := scoreboard.last_played:
        rank = scoreboard.standing_of(last.entrant).rank
        tied = sum(row.rank == rank for row in scoreboard.standings) > 1
        context |= {"last": last, "last_rank": rank, "last_tied": tied}
    if scoreboard.due:
        regular = regulars.find(contest.night.host, scoreboard.due.entrant.name)
        if languages.if_offered(regular.language):
            translation.activate(regular.language)
        turn = _turn_context(request, scoreboard, scoreboard.due, regular)
        return render(request, "contests/turn.html", context | turn)
    tonight = nights.scoreboards(contest)
    context["just_finished"] = timezone.now() - contest.touched_at < FINALE_IS_DUE_FOR
    context["next_heat"] = setup.next_heat(contest)
    context["table"] = nights.table(tonight) if len(tonight) > 1 else []
    return render(request, "contests/results.html", context)


def _turn_context(
    request: HttpRequest, scoreboard: Scoreboard, due: Turn, regular: Regular
) -> dict[str, Any]:
    contest = scoreboard.contest
    return {
        "language_url": reverse("players-language", args=[contest.pk, due.entrant.pk]),
        "own_language": languages.query_for(regular.language),
        "due": due,
        "first_timer": contest.game not in regular.games_played,
        "head_start_boxes": [(who, who.head_start) for who in scoreboard.active],
    } | play_context(
        contest.entry,
        f"/ws/contests/{contest.pk}/play/",
        preferences.lent_by(player_of(request)) | regular.preferences,
        preferencesUrl=reverse("controls", args=[contest.pk, due.entrant.pk]),
        contest={
            "turn": due.pk,
            "toBeat": scoreboard.to_beat,
            "revision": scoreboard.revision,
            "revisionUrl": reverse("contest-revision", args=[contest.pk]),
        },
    )


@require_POST
def save_controls(request: HttpRequest, contest_id: UUID, entrant: int) -> HttpResponse:
    contest = hosted_contest(request, contest_id)
    who = get_object_or_404(contest.entrants, pk=entrant)
    try:
        changes = preferences.changes_in(request)
    except ValueError as error:
        return HttpResponse(str(error), "text/plain", status=400)
    regulars.change_preferences(contest.night.host, who.name, changes)
    return HttpResponse(status=204)


@require_POST
def choose_language(request: HttpRequest, contest_id: UUID, entrant: int) -> HttpResponse:
    contest = hosted_contest(request, contest_id)
    who = get_object_or_404(contest.entrants, pk=entrant)
    if not (language := languages.named_in(request.POST)):
        return no_such_language()
    regulars.set_language(contest.night.host, who.name, language)
    return redirect(contest)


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

    def heading(label: str, round_number: int) -> str:
        return f"{label} (left out)" if round_number in left_out else label

    header = ["rank", "name", "score"]
    header += [heading(f"round {n}", n) for n in scoreboard.round_numbers] + ["note"]
    # Only a contest that has them gets these, and after the columns that every contest has.
    header += ["points played", "head start each turn"] * scoreboard.has_head_starts
    header += [heading(f"play-off {n}", r) for n, r in enumerate(scoreboard.play_off_rounds, 1)]
    rows = [
        (
            row.rank,
            row.entrant.name,
            row.score,
            *(turn and turn.score for turn in row.turns),
            "withdrawn" if row.entrant.withdrawn else "",
            *[row.played, row.entrant.head_start] * scoreboard.has_head_starts,
            *(turn and turn.score for turn in row.play_offs),
        )
        for row in scoreboard.standings
    ]
    return csv_response("standings.csv", [header, *rows])
