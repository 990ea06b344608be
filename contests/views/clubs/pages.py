"""A club's pages, which change nothing. Each is at the club's own address, and at its link."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple
from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from contests import access
from contests.clubs import account_links, announcing, charts, next_night, records
from contests.clubs.history import History, as_the_club_knows_them
from contests.models import Club, Night
from contests.people.directory import MemberDirectory
from contests.results.night import NightResults
from contests.views.context import night_context
from contests.views.screen import screen_page
from games.web.devices import device_of
from games.web.robots import unlisted

NIGHTS_TO_A_PAGE = 12
ROWS_ON_A_SCREEN = 8


class Visit(NamedTuple):
    club: Club
    base: str
    """The address under which this visitor sees the club."""
    by_owner: bool

    def render(self, request: HttpRequest, page: str, context: dict[str, Any]) -> HttpResponse:
        return render(request, f"clubs/{page}.html", self._asdict() | context)


def club_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @require_safe
    @unlisted
    @wraps(view)
    def finding(
        request: HttpRequest, club_id: UUID | None = None, link: str = "", **route: int
    ) -> HttpResponse:
        club = access.club_for(request, club_id, link)
        base = club.shared_url if link else club.get_absolute_url()
        # By its link an owner sees just what the others do.
        by_owner = not link and club.owner_id == request.user.pk
        return view(request, Visit(club, base, by_owner), **route)

    return finding


@club_page
def season(request: HttpRequest, visit: Visit, season_id: int | None = None) -> HttpResponse:
    club, history = visit.club, History(visit.club)
    asked_for = (each for each in reversed(history.seasons) if season_id in {None, each.pk})
    if not (shown := next(asked_for, None)):
        raise Http404
    table, nights = history.table(shown), history.nights_of(shown)
    played = [night for night in nights if night.places]
    unended = next_night.unended(club)
    tonight = next((each for each in unended if not each.is_stale), None)
    context = {
        "history": history,
        "season": shown,
        "table": table,
        "played": played,
        "race": charts.race(table, played, shown.nights_that_count) if played[1:] else [],
        "nights": Paginator(nights[::-1], NIGHTS_TO_A_PAGE).get_page(request.GET.get("page")),
        "champions": [(each, history.champions(each)) for each in history.seasons[-2::-1]],
        "records": records.records(club, history.directory),
        "bests": account_links.shown_bests(club, history.directory),
        "tonight": tonight,
        "left_open": [last for each in unended if each.is_stale and (last := each.contests.last())],
        "hosts_tonight": tonight and tonight.host == device_of(request),
        "waiting_account_links": visit.by_owner
        and account_links.in_club(club).filter(agreed=False).count(),
    }
    return visit.render(request, "season", context)


@club_page
def night(request: HttpRequest, visit: Visit, night_id: int) -> HttpResponse:
    shown = get_object_or_404(Night, pk=night_id, in_club__club=visit.club)
    directory = MemberDirectory(visit.club)
    results = as_the_club_knows_them(NightResults.of(shown), directory)
    context = night_context(results, request.GET.get("page", ""))
    is_closed = shown.in_club.season.closed_at is not None
    context["guests"] = [
        person
        for person in (row.person for row in results.table)
        if (member := directory.get(person.member_id))
        and (person.was_guest if is_closed else member.is_guest)
    ]
    return visit.render(request, "night", context | {"replays_at": f"{visit.base}sessions/"})


@club_page
def member(request: HttpRequest, visit: Visit, member_id: int) -> HttpResponse:
    history = History(visit.club)
    if not ((who := history.directory.get(member_id)) and who.name):
        raise Http404
    rows = {
        each: row for each in history.seasons for row in history.table(each) if row.player == who
    }
    paid = {result.night: result for row in rows.values() for result in row.results}
    nights = [
        (each, each.places[who], paid.get(each.number))
        for each in reversed(history.nights)
        if who in each.places
    ]
    all_account_links = list(account_links.in_club(visit.club))
    theirs = [
        account_link
        for account_link in all_account_links
        if history.directory.get(account_link.member_id) == who
    ]
    context = {
        "member": who,
        "seasons": list(rows.items())[::-1],
        "nights": Paginator(nights, 2 * NIGHTS_TO_A_PAGE).get_page(request.GET.get("page")),
        "trends": [
            (trend, charts.polyline(trend.pars, min(trend.pars), max(trend.pars)))
            for trend in records.par_trends(who, history.directory)
        ],
        "aliases": history.directory.merged_into(who),
        "account_link": next(
            (account_link for account_link in theirs if account_link.agreed), None
        ),
        "has_asked": any(account_link.account == request.user for account_link in theirs),
        "is_linked": any(
            account_link.account == request.user and account_link.agreed
            for account_link in all_account_links
        ),
    }
    return visit.render(request, "member", context)


@club_page
def screen(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The page for a television on the club's link: the current night, or the season's table."""
    on_show = next_night.on_show(visit.club)
    context: dict[str, Any] = {"club": visit.club, "version": next_night.screen_version(on_show)}
    if not on_show:
        history = History(visit.club)
        context["season"], context["season_table"] = (
            history.current,
            history.table(history.current)[:ROWS_ON_A_SCREEN],
        )
        context["welcome"] = announcing.welcome([who for who in history.last_winners if who.name])
    return screen_page(request, on_show, **context)
