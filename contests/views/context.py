"""What several of a night's pages show."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest
from django.urls import reverse

from contests.models import Contest
from contests.nights.focus import revision
from contests.results.award_giving import give_awards
from contests.results.night import NightResults
from games.web.links import shareable_url

CONTESTS_TO_A_PAGE = 6


def host_context(request: HttpRequest, contest: Contest) -> dict[str, Any]:
    return {
        "contest": contest,
        "night": contest.night,
        "revision": revision(contest.night),
        "revision_url": reverse("contest-revision", args=[contest.pk]),
        "screen_url": shareable_url(request, reverse("screen", args=[contest.code])),
        "code_entry_url": shareable_url(request, reverse("tv")),
    }


def night_context(
    results: NightResults, page: str, wanted: Contest | None = None
) -> dict[str, Any]:
    """The table and one page of contests, newest first: by default, the page that has `wanted`."""
    numbered = list(enumerate(results.kept, start=1))[::-1]
    place = next((n for n, (_, each) in enumerate(numbered) if each.contest == wanted), 0)
    pages = Paginator(numbered, CONTESTS_TO_A_PAGE)
    shown = pages.get_page(page or place // CONTESTS_TO_A_PAGE + 1)
    give_awards(results, [scoreboard for _, scoreboard in shown])
    return {"results": results, "night": results.night, "table": results.table, "shown": shown}
