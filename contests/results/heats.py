"""How some heats and their final stand."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from contests.models import HeatPlace, Heats, Person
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
        """`scoreboards` are of those that have been started, and not discarded."""
        self.heats = heats
        self.places = places
        self.started = sorted(scoreboards, key=lambda each: each.contest.heat or 0)
        self.by_number = {each.contest.heat: each for each in self.started}
        self.final = self.by_number.get(heats.final_number)
        self._complete = [each for each in self.started if each.completed and each != self.final]

    @property
    def finalists(self) -> list[Person]:
        """Nobody, until every heat is complete."""
        if len(self._complete) < self.heats.count:
            return []
        return rules.finalists(
            [
                (row.rank, row.score or 0, row.entrant.person)
                for row in heat.standings
                if row.rank and not row.entrant.withdrawn
            ]
            for heat in self._complete
        )

    @property
    def not_started(self) -> list[Stage]:
        stages = [
            Stage(self.heats, number, [each.person for each in self.places if each.heat == number])
            for number in range(1, self.heats.final_number)
        ]
        stages.append(Stage(self.heats, self.heats.final_number, self.finalists))
        return [stage for stage in stages if stage.number not in self.by_number]

    @property
    def under_way(self) -> Scoreboard | None:
        playable = (each for each in self.started if not each.contest.awaits_heats)
        return next((each for each in playable if not each.completed), None)

    @property
    def to_start(self) -> Stage | None:
        return None if self.under_way else next(iter(self.not_started), None)

    @property
    def everyone(self) -> list[Person]:
        entered = [entrant.person for each in self.started for entrant in each.active]
        waiting = [person for stage in self.not_started for person in stage.people]
        return list(dict.fromkeys([*entered, *waiting]))

    @property
    def finished_at(self) -> datetime:
        return max(each.finished_at for each in self.started)

    @property
    def is_decided(self) -> bool:
        return bool(self.final and self.final.completed and not self.final.contest.awaits_heats)

    @property
    def outcome(self) -> Outcome[Person]:
        """Without a final that was played out, everyone stands by their place in their heat."""
        heats = [each.outcome for each in self._complete]
        if not (self.final and self.is_decided):
            return rules.as_one(heats, Outcome({}), ())
        in_final = {entrant.person for entrant in self.final.entrants if entrant.qualified}
        return rules.as_one(heats, self.final.outcome, in_final)
