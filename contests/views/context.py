"""Template context that several of a night's pages share."""

from collections import Counter
from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpRequest
from django.urls import reverse

from contests.bounds import FEWEST_TEAMS, MOST_TEAMS
from contests.models import Contest, Night
from contests.nights.changing import changing
from contests.people import controls
from contests.results.award_giving import final_wells, give_awards
from contests.results.night import NightResults
from games.web import languages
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
        "needs_same_wifi": not (settings.PUBLIC_URL or request.is_secure()),
    }


def screen_in_a_frame(night: Night) -> str:
    """The address of the night's screen for an iframe, in the current language."""
    query = {"framed": "", languages.FIELD: languages.current()}
    return reverse("screen", args=[night.code], query=query)


def host_context(request: HttpRequest, night: Night) -> dict[str, Any]:
    """The context for all the host's pages: the framed screen, teams and waiting phones."""
    taken = set(night.people.exclude(seat="").values_list("key", flat=True))
    waiting = list(night.seat_requests.filter(removed=False))
    twins = Counter(each.key for each in waiting)
    latest = {each.key: each for each in waiting}.values()
    return {
        "night": night,
        "teams": list(night.teams.all()) if night.in_teams else [],
        "team_counts": range(FEWEST_TEAMS, MOST_TEAMS + 1),
        "show_url": screen_in_a_frame(night),
        "seats_url": reverse("seats", args=[night.code], query={"next": _here(request)}),
        "waiting": [(each, each.key in taken, twins[each.key] > 1) for each in latest],
        "waiting_for_free_seats": sorted(each.pk for each in latest if each.key not in taken),
    }


def _here(request: HttpRequest) -> str:
    """The path to come back to. Empty after a POST, whose address may take only forms."""
    return request.path if request.method == "GET" else ""


def night_context(
    results: NightResults, page: str, wanted: Contest | None = None
) -> dict[str, Any]:
    """The table and one page of contests, newest first: by default, the page that has `wanted`."""
    numbered = results.numbered[::-1]
    place = next((n for n, (_, each) in enumerate(numbered) if each.contest == wanted), 0)
    pages = Paginator(numbered, CONTESTS_TO_A_PAGE)
    shown = pages.get_page(page or place // CONTESTS_TO_A_PAGE + 1)
    give_awards(results, [scoreboard for _, scoreboard in shown])
    context = {"results": results, "night": results.night, "table": results.table}
    return context | {"shown": shown, "final_wells": final_wells(results)}
