"""How a night stands. Every page, screen, file and admin view takes its table from here."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from operator import attrgetter
from typing import NamedTuple, Protocol, Self

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from contests.bounds import FEWEST_PLAYERS
from contests.models import Contest, Entrant, HeatPlace, Heats, Night, Person, Team, Turn
from contests.results.heats import HeatResults
from contests.results.scoreboard import Scoreboard
from contests.rules.table import TableRow, TeamRow, night_table, team_points, team_table
from engine import Rules


class Terms(Protocol):
    """The settings that make scores comparable. Both a contest and a plan have them."""

    @property
    def rules(self) -> Rules: ...
    @property
    def turn_minutes(self) -> int | None: ...
    @property
    def turn_pieces(self) -> int | None: ...


class Unplayed(NamedTuple):
    title: str
    people: list[Person]


def has_a_part(scoreboard: Scoreboard, entrant: Entrant) -> bool:
    """True if the entrant has played or will play, or if the contest has no player to spare."""
    turns = (turn for turn in scoreboard.all_turns if turn.entrant == entrant and not turn.warm_up)
    to_play = [turn for group in scoreboard.schedule.groups for turn in group]
    plays = any(turn.played or turn in to_play for turn in turns)
    return plays or len(scoreboard.entrants) <= FEWEST_PLAYERS


class NightResults:
    """A snapshot of a night's results. Its contests are oldest first."""

    def __init__(self, night: Night, everything: list[Scoreboard], places: list[HeatPlace]) -> None:
        self.night = night
        self.everything = everything
        self.not_discarded = [each for each in everything if not each.contest.discarded_at]
        self.discarded = [each for each in everything if each.contest.discarded_at]
        self.counted = [each.result for each in everything if each.result]
        """The contests that have a result, each as it stands in the table."""
        grouped: dict[Heats, list[Scoreboard]] = {}
        for each in everything:
            # Heats that have only just been discarded are offered again.
            if each.contest.heats and (each in self.not_discarded or each is everything[-1]):
                started = grouped.setdefault(each.contest.heats, [])
                started += [] if each.contest.discarded_at else [each]
        self.heats = {
            heats.pk: HeatResults(heats, started, [p for p in places if p.heats_id == heats.pk])
            for heats, started in grouped.items()
        }

    @classmethod
    def of(cls, night: Night) -> Self:
        return cls.of_all([night])[0]

    @classmethod
    def of_all(cls, nights: Sequence[Night]) -> list[Self]:
        """The results of several nights, in four queries however many contests they have."""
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

    @property
    def newest(self) -> Contest:
        """The latest contest, which the next is likely to copy.

        A discarded one is passed over, unless it is part of heats or all were discarded.
        """
        last = self.everything[-1].contest
        return last if last.heats or not self.not_discarded else self.not_discarded[-1].contest

    @property
    def numbered(self) -> list[tuple[int, Scoreboard]]:
        """The undiscarded contests with their numbers. Heats and their final share a number."""
        numbers: dict[object, int] = {}
        return [
            (numbers.setdefault(each.contest.heats or each.contest, len(numbers) + 1), each)
            for each in self.not_discarded
        ]

    def scoreboard_of(self, contest: Contest) -> Scoreboard:
        return next(each for each in self.everything if each.contest == contest)

    def heats_of(self, contest: Contest) -> HeatResults | None:
        return self.heats.get(contest.heats_id or 0)

    def like(self, other: Terms) -> list[Scoreboard]:
        """The counted contests on the same terms, whose scores can be compared. Never a party."""
        terms = attrgetter("rules", "turn_minutes", "turn_pieces")
        plain = (each for each in self.counted if not each.party)
        return [each for each in plain if terms(each.contest) == terms(other)]

    def have_met(self, one: Person, other: Person) -> bool:
        """True if both have a part in one contest, or in the same heats, and so are two people."""
        parts: set[tuple[object, Person]] = set()
        for each in self.everything:
            for entrant in filter(partial(has_a_part, each), each.entrants):
                parts.add((each.contest, entrant.person))
                # Heats are one contest, as for the table. A finalist is in it by their own heat.
                if each.contest.heats and not entrant.qualified:
                    parts.add((each.contest.heats, entrant.person))
        for heats in self.heats.values():
            waiting = (stage.people for stage in heats.not_started if not stage.is_final)
            parts |= {(heats.heats, person) for people in waiting for person in people}
        return 2 in Counter(where for where, person in parts if person in {one, other}).values()

    def warm_ups(self, rules: Rules) -> list[Turn]:
        """The night's scored warm-ups under those rules, oldest first.

        Discarded contests are included, so that nobody warms up again because of a discard.
        """
        alike = (each for each in self.everything if each.contest.rules == rules)
        return [t for each in alike for t in each.turns if t.warm_up and t.score is not None]

    @cached_property
    def _finished(self) -> list[Scoreboard | HeatResults]:
        ended = self.night.has_ended
        return [
            *(each for each in self.counted if not each.contest.heats),
            *(each for each in self.heats.values() if each.is_decided or (ended and each.started)),
        ]

    @cached_property
    def teams(self) -> list[TeamRow[Team]]:
        """The night's team table: the teams that have played, and the players' current teams."""
        entrants = [who for each in self.not_discarded for who in each.entrants]
        known = {who.person.team for who in entrants if who.person.team}
        paid = (team_points(each.outcome, each.teams) for each in self._finished if each.teams)
        return team_table(paid, sorted(known, key=attrgetter("badge")))

    @cached_property
    def played_for(self) -> dict[Person, Team]:
        """The team for which each person last played, whichever they have joined since."""
        in_order = sorted(self._finished, key=attrgetter("finished_at"))
        return {person: team for each in in_order for person, team in each.teams.items()}

    @property
    def winning_teams(self) -> list[Team]:
        return [row.team for row in self.teams if row.rank == 1 and row.points]

    @cached_property
    def table(self) -> list[TableRow[Person]]:
        people = {who.person_id: who.person for each in self.everything for who in each.entrants}
        outcomes = (
            each.outcome.renamed(lambda person: people.get(person.same_as_id or 0, person))
            for each in sorted(self._finished, key=attrgetter("finished_at"))
        )
        return night_table([each for each in outcomes if each.places or each.voided])

    def row_of(self, person: Person) -> TableRow[Person] | None:
        shown_as = person.same_as_id or person.pk
        return next((row for row in self.table if row.person.pk == shown_as), None)

    @cached_property
    def summary(self) -> list[object]:
        """Plain values that differ whenever a page of these results would."""
        return [
            (
                (each.contest.pk, each.status, each.playing, each.left_out),
                [turn.score for turn in each.turns],
                [
                    (
                        row.rank,
                        who.name,
                        who.badge,
                        (str(who.team), str(who.person.team)),
                        who.head_start,
                        who.withdrawn,
                        who.person.same_as_id,
                    )
                    for row in each.standings
                    for who in [row.entrant]
                ],
            )
            for each in self.not_discarded
        ]

    @property
    def table_so_far(self) -> list[TableRow[Person]]:
        """The night's table, to show beside a contest's results.

        It is empty while an open night has only one contest, whose results it would repeat.
        """
        return self.table if len(self.not_discarded) > 1 or self.night.has_ended else []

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
                list(dict.fromkeys(turn.entrant.person for turn in each.schedule.waiting)),
            )
            for number, each in self.numbered
            if not each.result
        ]
        stages = (stage for heats in self.heats.values() for stage in heats.not_started)
        return begun + [Unplayed(stage.label, stage.people) for stage in stages]

    @property
    def has_undecided_heats(self) -> bool:
        return not all(heats.is_decided for heats in self.heats.values())
