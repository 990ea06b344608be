"""What a club adds to the screen: its last winner, its record, and how a night moved its season."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from contests.clubs.history import History
from contests.models import Club, Night, Person, Placing
from contests.models.contests import RoundPurpose
from contests.people.badges import badge_classes
from contests.people.directory import MemberDirectory
from contests.results.pars import scores_on
from contests.results.scoreboard import Scoreboard
from contests.wording import listed


def for_screen(night: Night, scoreboard: Scoreboard | None) -> dict[str, Any] | None:
    if not (club := Club.objects.of_night(night)):
        return None
    detail: dict[str, Any] = {"name": club.name, "welcome": "", "holders": []}
    detail |= {"record": None, "season": None}
    if night.has_ended:
        return detail | {"season": _moves(History(club), night)}
    if not Placing.objects.filter(night=night.pk).exists():
        detail |= _last_winners(club, night, scoreboard)
    return detail | {"record": _record(club, scoreboard) if scoreboard else None}


def welcome(winners: list[object]) -> str:
    words = ngettext("%(names)s won last time.", "%(names)s won last time.", len(winners))
    return words % {"names": listed(winners)} if winners else ""


def _last_winners(club: Club, night: Night, scoreboard: Scoreboard | None) -> dict[str, Any]:
    earlier = Placing.objects.filter(
        night__club=club, night__night__created_at__lt=night.created_at
    )
    last = earlier.order_by("-night__night__created_at").values("night")[:1]
    people = list(Person.objects.filter(placing__night=last, placing__rank=1))
    directory = MemberDirectory(club)
    winners = [each for person in people if (each := directory.get(person.member_id)) and each.name]
    entrants = scoreboard.entrants if scoreboard else []
    holders = [each.pk for each in entrants if directory.get(each.person.member_id) in winners]
    return {"welcome": welcome([*winners]), "holders": holders}


def _record(club: Club, scoreboard: Scoreboard) -> int | None:
    """The club record for the turns on show to beat. None in the first contest on its terms."""
    if not scoreboard.due or scoreboard.due.terms.purpose is not RoundPurpose.TOTAL:
        return None
    best = scores_on(scoreboard.contest, club).order_by("points").values_list("points").last()
    counted = (turn for who in scoreboard.entrants for turn in scoreboard.counted_turns(who))
    since = [turn.score or 0 for turn in counted if turn not in scoreboard.schedule.on_show]
    return max([*best, *since]) if best else None


def _moves(history: History, night: Night) -> dict[str, Any] | None:
    tonight = next((each for each in history.nights if each.pk == night.pk), None)
    if not (tonight and tonight.places):
        return None
    season = history.season_of(tonight)
    others = [each for each in history.nights_of(season) if each != tonight]
    before = {row.player: row for row in history.table_from(season, others)}
    rows = []
    for row in history.table(season):
        was = before.get(row.player)
        gain = row.points - (was.points if was else 0)
        climb = was.rank - row.rank if was else 0
        notes = [
            f"+{gain}" if gain else "",
            f"{'▲' if climb > 0 else '▼'}{abs(climb)}" * bool(climb),
        ]
        rows.append(
            {
                "rank": row.rank,
                "name": str(row.player),
                "badge": badge_classes(row.player.badge),
                "points": row.points,
                "note": " ".join(filter(None, notes)),
            }
        )
    return {"title": _("%(season)s, after tonight") % {"season": season}, "rows": rows}
