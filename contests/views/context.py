"""What several of a night's pages show."""

from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpRequest
from django.urls import reverse

from contests.models import Contest, Night
from contests.nights.changing import changing
from contests.nights.state import NightState
from contests.people import controls
from contests.results.award_giving import final_wells, give_awards
from contests.results.night import NightResults
from games.web.links import shareable_url
from games.web.visitors import player_of

CONTESTS_TO_A_PAGE = 6


def borrow_hosts_settings(request: HttpRequest, night: Night) -> None:
    """Gives the night the settings from which its players start, if those have changed."""
    if (lent := controls.lent_by(player_of(request), night)) != night.lent_preferences:
        with changing(night.pk, affects_results=False) as locked:
            locked.lent_preferences = night.lent_preferences = lent


def join_context(request: HttpRequest, night: Night) -> dict[str, Any]:
    return {
        "join_url": shareable_url(request, reverse("join", args=[night.code])),
        "join_address": shareable_url(request, reverse("join-by-code")).removeprefix("http://"),
        "needs_same_wifi": not settings.PUBLIC_URL,
    }


def phones_context(request: HttpRequest, night: Night) -> dict[str, Any]:
    """What a host's page needs to show the phones that have joined or are waiting."""
    state = NightState(night)
    seated = {person.key: person for person in state.seated.values()}
    waiting = [each for each in state.requests.values() if not each.removed]
    return join_context(request, night) | {
        "night": night,
        "seated": list(seated.values()),
        "waiting": [(each, each.key in seated) for each in waiting],
        "waiting_for_free_seats": [each for each in waiting if each.key not in seated],
    }


def host_context(request: HttpRequest, contest: Contest) -> dict[str, Any]:
    return phones_context(request, contest.night) | {
        "contest": contest,
        "screen_url": shareable_url(request, reverse("screen", args=[contest.code])),
        "code_entry_url": shareable_url(request, reverse("tv")),
    }


def night_context(
    results: NightResults, page: str, wanted: Contest | None = None
) -> dict[str, Any]:
    """The table and one page of contests, newest first: by default, the page that has `wanted`."""
    numbered = list(enumerate(results.not_discarded, start=1))[::-1]
    place = next((n for n, (_, each) in enumerate(numbered) if each.contest == wanted), 0)
    pages = Paginator(numbered, CONTESTS_TO_A_PAGE)
    shown = pages.get_page(page or place // CONTESTS_TO_A_PAGE + 1)
    give_awards(results, [scoreboard for _, scoreboard in shown])
    context = {"results": results, "night": results.night, "table": results.table}
    return context | {"shown": shown, "final_wells": final_wells(results)}
