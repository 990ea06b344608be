"""What a night's contests add up to, and how a night begins and lapses."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from itertools import chain, count
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from contests import codes, standings
from contests.bounds import MOST_NAMES_IN_A_NIGHT
from contests.models import Contest, Entrant, Night, Turn
from contests.models.nights import OPEN_WHILE_UNTOUCHED
from contests.names import key_of
from contests.plans import Plan
from contests.scoreboard import Scoreboard
from games.models import GameSession
from games.models.rules import rule_fields
from games.models.sessions import Mode

TABLE_COLUMNS = ("rank", "name", "points", "wins")


class TableRow(NamedTuple):
    rank: int | None
    name: str
    points: int
    wins: int
    badge: int

    @property
    def published(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in TABLE_COLUMNS}


def tonight(host: str) -> Night | None:
    return Night.objects.open().filter(host=host).first()


def begin(host: str) -> Night:
    while Night.objects.filter(code=(code := codes.new_code())).exists():
        pass
    return Night.objects.create(host=host, code=code)


def in_focus(night: Night) -> Scoreboard | None:
    """The newest contest, unless the host has gone back to play on in an older one."""
    contests = list(night.contests.open())
    for scoreboard in map(Scoreboard, contests):
        newest = max(contests, key=lambda contest: contest.created_at)
        last = scoreboard.last_played
        ended_at = last and last.session and last.session.ended_at
        just_played = ended_at and ended_at > newest.touched_at
        if scoreboard.contest == newest or just_played or not scoreboard.finished:
            return scoreboard
    return None


def scoreboards(contest: Contest) -> list[Scoreboard]:
    """Its night's, oldest first. Closed ones are among them only if it is closed itself."""
    contests = contest.night.contests.open() if contest.is_open else contest.night.contests.all()
    return Scoreboard.of_all(contests.order_by("created_at"))


def as_it_ended(night: Night) -> list[Scoreboard]:
    """The contests that were open until the night was ended. For any other night, none."""
    last = night.contests.filter(closed_at__isnull=False, closed_at=night.closed_at)
    return [*map(Scoreboard, last.order_by("created_at"))]


def table(contests: Iterable[Scoreboard]) -> list[TableRow]:
    latest: dict[str, Entrant] = {}
    results = []
    for scoreboard in contests:
        if scoreboard.completed:
            ranks = {row.entrant: row.rank for row in scoreboard.standings if row.rank}
            latest |= {key_of(entrant.name): entrant for entrant in ranks}
            results.append({key_of(entrant.name): rank for entrant, rank in ranks.items()})
    points, wins = standings.night_points(results)
    return [
        TableRow(rank, latest[key].name, points[key], wins[key], latest[key].badge)
        for rank, key in standings.ranking(points)
    ]


def comparable_turns(
    night: Night | None, plan: Plan, before: Contest | None = None
) -> dict[str, list[Turn]]:
    """Each name's counted turns in tonight's finished contests with the same rules and limits."""
    turns: dict[str, list[Turn]] = defaultdict(list)
    limits = {"turn_minutes": plan.turn_minutes, "turn_pieces": plan.turn_pieces}
    alike = Contest.objects.open().filter(night=night, **rule_fields(plan.rules), **limits)
    if before:
        alike = alike.filter(created_at__lt=before.created_at)
    for scoreboard in map(Scoreboard, alike):
        for entrant in scoreboard.entrants if scoreboard.finished else []:
            turns[key_of(entrant.name)] += scoreboard.counted_turns(entrant)
    return {name: turns[key_of(name)] for name in plan.names}


def evened_out(earlier: dict[str, list[Turn]]) -> dict[str, int]:
    scores = {name: [turn.score or 0 for turn in turns] for name, turns in earlier.items()}
    return standings.head_starts(scores)


def badge_for(night: Night, name: str, renamed: Entrant | None = None) -> int:
    """The one that the name has tonight, or else the first that nobody has."""
    entrants = Entrant.objects.filter(contest__night=night, contest__closed_at=None)
    others = entrants.exclude(pk=renamed.pk) if renamed else entrants
    badges = {key_of(other): badge for other, badge in others.values_list("name", "badge")}
    wanted = chain([renamed.badge] if renamed else [], count())
    return badges.get(key_of(name), next(b for b in wanted if b not in badges.values()))


def check_room(night: Night) -> None:
    """Call after adding names, inside the transaction that a refusal should undo."""
    contests = night.contests.filter(closed_at=None)
    names = [*Entrant.objects.filter(contest__in=contests).values_list("name", flat=True)]
    for heats in night.heats.filter(contests__in=contests).distinct():
        names += [name for group in heats.groups[heats.contests.count() :] for name in group]
    if (total := len({key_of(name) for name in names})) > MOST_NAMES_IN_A_NIGHT:
        cause = _(
            "A night holds %(limit)d names, and this would make %(count)d. "
            "End the night to start another."
        )
        raise ValidationError(cause % {"limit": MOST_NAMES_IN_A_NIGHT, "count": total})


def let_idle_turns_go(now: datetime) -> None:
    """A server that died, or a tablet left on, would otherwise keep its night open for ever."""
    idle = GameSession.objects.filter(mode=Mode.CONTEST, saved_at__lt=now - OPEN_WHILE_UNTOUCHED)
    idle.filter(held=True).update(held=False)


def delete_past_retention(now: datetime) -> None:
    Contest.objects.past_retention(now).delete()
    Night.objects.filter(contests=None).delete()
