"""How a night stands. Every page, screen, file and admin view takes its table from here."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple, Protocol, Self

from django.utils.translation import gettext as _

from contests.models import Contest, HeatPlace, Night, Person, Turn
from contests.results.heats import HeatResults
from contests.results.scoreboard import Scoreboard
from contests.rules.table import TableRow, night_table
from engine import Rules


class Terms(Protocol):
    """A contest, or the plan for one."""

    @property
    def rules(self) -> Rules: ...
    @property
    def turn_minutes(self) -> int | None: ...
    @property
    def turn_pieces(self) -> int | None: ...


class Unplayed(NamedTuple):
    title: str
    people: list[Person]


class NightResults:
    """A night as it stood when this was made. Its contests are oldest first."""

    def __init__(self, night: Night, everything: list[Scoreboard], places: list[HeatPlace]) -> None:
        self.night = night
        self.everything = everything
        self.kept = [each for each in everything if not each.contest.discarded_at]
        self.discarded = [each for each in everything if each.contest.discarded_at]
        grouped = defaultdict(list)
        for each in self.kept:
            if each.contest.heats:
                grouped[each.contest.heats].append(each)
        self.heats = {
            heats.pk: HeatResults(heats, started, [p for p in places if p.heats_id == heats.pk])
            for heats, started in grouped.items()
        }

    @classmethod
    def of(cls, night: Night) -> Self:
        return cls.of_all([night])[0]

    @classmethod
    def of_all(cls, nights: Sequence[Night]) -> list[Self]:
        """In four queries, however many nights and contests there are."""
        by_id = {night.pk: night for night in nights}
        rows = Contest.objects.filter(night__in=by_id).select_related("heats")
        contests = list(rows.order_by("created_at"))
        for contest in contests:
            contest.night = by_id[contest.night_id]
        scoreboards = Scoreboard.of_all(contests)
        places = list(HeatPlace.objects.filter(heats__night__in=by_id).select_related("person"))
        return [
            cls(night, [each for each in scoreboards if each.contest.night is night], places)
            for night in nights
        ]

    def scoreboard_of(self, contest: Contest) -> Scoreboard:
        return next(each for each in self.everything if each.contest == contest)

    def heats_of(self, contest: Contest) -> HeatResults | None:
        return self.heats.get(contest.heats_id or 0)

    def like(self, other: Terms) -> list[Scoreboard]:
        """The completed contests whose scores can be compared with the other's."""
        terms = attrgetter("rules", "turn_minutes", "turn_pieces")
        return [
            each for each in self.kept if each.completed and terms(each.contest) == terms(other)
        ]

    def warm_ups(self, rules: Rules) -> list[Turn]:
        """Those that have a score, oldest first. Nobody warms up again because of a discard."""
        alike = (each for each in self.everything if each.contest.rules == rules)
        return [t for each in alike for t in each.turns if t.warm_up and t.score is not None]

    @cached_property
    def table(self) -> list[TableRow[Person]]:
        finished: list[Scoreboard | HeatResults] = [
            *(each for each in self.kept if each.completed and not each.contest.heats),
            *(each for each in self.heats.values() if each.is_decided or self.night.has_ended),
        ]
        outcomes = (each.outcome for each in sorted(finished, key=lambda each: each.finished_at))
        return night_table([each for each in outcomes if each.places or each.voided])

    @property
    def table_so_far(self) -> list[TableRow[Person]]:
        """For beside a contest's results, where after the first it would only repeat them."""
        return self.table if len(self.kept) > 1 or self.night.has_ended else []

    @property
    def winners(self) -> list[Person]:
        return [row.person for row in self.table if row.rank == 1]

    @property
    def tie_break(self) -> str:
        """Why the winner is ahead of someone who has as many points, if anyone has."""
        level = [row for row in self.table if row.rank > 1 and row.points == self.table[0].points]
        if not level:
            return ""
        by_wins = level[0].wins < self.table[0].wins
        return _("Decided by the number of wins") if by_wins else _("Decided by the last contest")

    @property
    def unplayed(self) -> list[Unplayed]:
        begun = [
            Unplayed(
                " · ".join([_("Contest %(number)s") % {"number": number}, each.contest.title]),
                list(dict.fromkeys(turn.entrant.person for turn in each.queue.waiting)),
            )
            for number, each in enumerate(self.kept, start=1)
            if not each.completed
        ]
        stages = (stage for heats in self.heats.values() for stage in heats.not_started)
        return begun + [Unplayed(stage.label, stage.people) for stage in stages]

    @property
    def has_undecided_heats(self) -> bool:
        return not all(heats.is_decided for heats in self.heats.values())
