"""The results of a set of heats and their final."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime
from operator import attrgetter, itemgetter
from typing import NamedTuple, Self

from django.utils.functional import cached_property

from contests.models import Contest, Entrant, HeatPlace, Heats, Person, Team
from contests.results.scoreboard import Scoreboard
from contests.rules import heats as rules
from contests.rules.table import Outcome


class Stage(NamedTuple):
    """A heat or the final, before it is a contest."""

    heats: Heats
    number: int
    people: list[Person]

    @property
    def is_final(self) -> bool:
        return self.number == self.heats.final_number

    @property
    def label(self) -> str:
        return self.heats.label(self.number)


class HeatResults:
    def __init__(
        self, heats: Heats, scoreboards: Sequence[Scoreboard], places: Sequence[HeatPlace]
    ) -> None:
        """Takes the scoreboards of the heats and final that were started and not discarded."""
        self.heats = heats
        self.places = places
        self.started = sorted(scoreboards, key=lambda each: each.contest.heat or 0)
        self.by_number = {each.contest.heat: each for each in self.started}
        self.final = self.by_number.get(heats.final_number)
        self._heats = [each for each in self.started if each != self.final]
        self._complete = [each.result for each in self._heats if each.result]

    @classmethod
    def of(cls, contest: Contest) -> Self | None:
        """The results of the contest's heats, if it has any. It reads no other contests."""
        if not (heats := contest.heats):
            return None
        started = list(heats.contests.not_discarded())
        for each in started:
            each.night = contest.night
        return cls(heats, Scoreboard.of_all(started), list(heats.places.select_related("person")))

    @property
    def finalists(self) -> list[Person]:
        """The people who play in the final. Empty until every heat is finished."""
        is_known = sum(each.finished for each in self._heats) >= self.heats.count
        return self.through if is_known else []

    @cached_property
    def through(self) -> list[Person]:
        """The people whom the heats have sent to the final so far."""
        return rules.finalists(
            [
                (row.rank, row.score or 0, row.entrant.person)
                for row in heat.standings
                if row.rank and not row.entrant.withdrawn
            ]
            for heat in self._complete
        )

    @cached_property
    def not_started(self) -> list[Stage]:
        stages = [
            Stage(self.heats, number, [each.person for each in self.places if each.heat == number])
            for number in range(1, self.heats.final_number)
        ]
        stages.append(Stage(self.heats, self.heats.final_number, self.finalists))
        return [stage for stage in stages if stage.number not in self.by_number]

    @property
    def under_way(self) -> Scoreboard | None:
        return next((each for each in self.started if each.schedule.on_show), None)

    @property
    def to_start(self) -> Stage | None:
        return None if self.under_way else next(iter(self.not_started), None)

    @cached_property
    def everyone(self) -> list[Person]:
        in_final = [entrant.person for entrant in self.final.active] if self.final else []
        by_heat = sorted(self._runners(attrgetter("active")), key=itemgetter(0))
        return list(dict.fromkeys([*(person for _, person in by_heat), *in_final]))

    @property
    def in_two_heats(self) -> set[Person]:
        counts = Counter(person for _, person in self._runners(attrgetter("taking_part")))
        return {person for person, count in counts.items() if count > 1}

    def _runners(self, among: Callable[[Scoreboard], list[Entrant]]) -> list[tuple[int, Person]]:
        """Each heat's number with each of its people, whether or not it has been started."""
        started = [(e.contest.heat or 0, who.person) for e in self._heats for who in among(e)]
        return started + [(p.heat, p.person) for p in self.places if p.heat not in self.by_number]

    @property
    def finished_at(self) -> datetime:
        return max(each.finished_at for each in self.started)

    @property
    def teams(self) -> dict[Person, Team]:
        """Each person's team. Heats and final are one contest, so a finalist keeps their heat's."""
        return {who: team for each in reversed(self.started) for who, team in each.teams.items()}

    @property
    def is_decided(self) -> bool:
        return bool(self.final and self.final.result)

    @property
    def outcome(self) -> Outcome[Person]:
        """The heats and their final as one outcome, for the night's table.

        A void can move a tie up, level with someone in another heat who was ahead of them all. That
        must cost nobody a point, so each keeps what they had before anyone else's void.
        """
        voided = {
            turn: turn.session.voided_at
            for heat in self._complete
            for turn in heat.turns
            if turn.session and turn.session.voided_at and not turn.warm_up
        }
        at_least: Counter[Person] = Counter()
        for moment in voided.values():
            undone = [turn for turn, at in voided.items() if at >= moment]
            then = self._as_one([heat.before_voids(undone) for heat in self._complete])
            others = then.places.keys() - {turn.entrant.person for turn in undone}
            at_least |= Counter({person: then.points_of(person) for person in others})
        return self._as_one(self._complete)._replace(at_least=at_least)

    def _as_one(self, heats: Sequence[Scoreboard]) -> Outcome[Person]:
        """Combines these heats with the final. Until it has a result, places in heats decide."""
        outcomes = [heat.outcome for heat in heats]
        if not (self.final and self.final.result):
            return rules.as_one(outcomes, Outcome({}), ())
        in_final = {entrant.person for entrant in self.final.entrants if entrant.qualified}
        return rules.as_one(outcomes, self.final.result.outcome, in_final)
