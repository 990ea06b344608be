from collections.abc import Iterator
from functools import cache
from typing import Any

from django.db.models import Count, F
from django.http import HttpRequest

from contests import codes
from contests.access import Role, owned_clubs, roles_in
from contests.models import AccountLink, Contest, Member, Night, Placing
from contests.nights.state import NightState
from contests.people.directory import MemberDirectory
from contests.results.scoreboard import Scoreboard
from contests.views.seat import SEAT_COOKIE
from games.web.devices import device_of

NIGHTS_ON_OWN_PAGE = 5


def way_back(request: HttpRequest) -> dict[str, Any]:
    """Context for the link back to the night that this device hosts. It queries only if used."""

    @cache
    def last_night() -> Night | None:
        device = device_of(request)
        unended_first = F("ended_at").desc(nulls_first=True)
        nights = Night.objects.filter(host=device).with_contests()
        night = nights.order_by(unended_first, "-touched_at").first()
        return night if night and Role.HOST in roles_in(night, device=device) else None

    @cache
    def latest() -> Scoreboard | None:
        night = last_night()
        return NightState(night).scoreboard if night and not night.has_ended else None

    @cache
    def last_contest() -> Contest | None:
        """The night's newest contest, since the night's page is under a contest's address."""
        night = last_night()
        return night.contests.order_by("created_at").last() if night else None

    return {"latest": latest, "last_contest": last_contest}


def own_seat(request: HttpRequest) -> dict[str, str]:
    """The code of the night at which this phone last had a seat, if that was lately."""
    code = codes.normalise(request.COOKIES.get(SEAT_COOKIE, ""))
    return {"seat_code": code if len(code) == codes.LENGTH else ""}


def own_clubs(request: HttpRequest) -> dict[str, Any]:
    """Context with an account's clubs and memberships, for the pages that `games` renders."""

    def memberships() -> Iterator[tuple[AccountLink, Member, list[Placing]]]:
        for account_link in AccountLink.objects.filter(account=request.user.pk or 0).select_related(
            "member__club"
        ):
            directory = MemberDirectory(account_link.member.club)
            if not (member := directory.get(account_link.member_id)):
                continue  # Its club is being deleted.
            placings = Placing.objects.filter(person__member__in=directory.ids_of(member))
            ended = placings.exclude(night__night__in=Night.objects.open())
            latest = ended.select_related("night__night").order_by("-night__night__created_at")
            yield (
                account_link,
                member,
                list(latest[:NIGHTS_ON_OWN_PAGE]) if account_link.agreed else [],
            )

    return {
        "own_clubs": cache(
            lambda: list(owned_clubs(request).annotate(night_count=Count("nights")))
        ),
        "memberships": cache(lambda: list(memberships())),
    }
