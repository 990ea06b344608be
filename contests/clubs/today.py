"""A club's table of today's round and of its week, for members who show their solo results."""

from bisect import bisect_left
from collections import Counter, defaultdict
from datetime import date, timedelta
from typing import NamedTuple
from uuid import UUID

from contests.clubs import account_links
from contests.models import Club, Member
from contests.people.directory import MemberDirectory
from games.models import GameSession


class Row(NamedTuple):
    member: Member
    week: int
    is_own: bool
    rank: int | None = None
    """Today's. Like the next two it is None until they have played."""
    figure: int | None = None
    session_id: UUID | None = None


def table(club: Club, day: date, own_account: int) -> list[Row]:
    """Those who have played since Monday, today's best first.

    The days' figures cannot be added up. So each day pays as a party's round does: one point for
    playing, and one for each member beaten.
    """
    members = account_links.showing_members(club, MemberDirectory(club))
    tries = GameSession.objects.first_tries().filter(
        daily__gte=day - timedelta(days=day.weekday()),
        daily__lte=day,
        player__user__in=list(members),
    )
    by_day: dict[date, dict[int, tuple[int, UUID]]] = defaultdict(dict)
    for played, account, figure, pk in tries.values_list("daily", "player__user", "score", "pk"):
        by_day[played][account] = figure, pk
    week: Counter[int] = Counter()
    for results in by_day.values():
        figures = sorted(figure for figure, _ in results.values())
        week.update({who: 1 + bisect_left(figures, own) for who, (own, _) in results.items()})

    todays = sorted(-figure for figure, _ in by_day[day].values())
    rows = []
    for account, points in week.items():
        row = Row(members[account], points, is_own=account == own_account)
        if account in by_day[day]:
            figure, pk = by_day[day][account]
            row = row._replace(rank=1 + bisect_left(todays, -figure), figure=figure, session_id=pk)
        rows.append(row)
    return sorted(rows, key=lambda row: (row.rank or len(rows) + 1, -row.week, row.member.name))
