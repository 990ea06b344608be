"""Everything about a contest that follows from its turns."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from hashlib import sha256
from typing import Any, cast

from contests.models import Contest, Entrant, Turn
from contests.standings import ranking

PODIUM_PLACES = 3


@dataclass(frozen=True)
class Standing:
    rank: int | None
    entrant: Entrant
    score: int | None
    turns: list[Turn | None]


@dataclass(frozen=True)
class Place:
    """A step of the podium, which holds everyone who tied for it."""

    rank: int
    score: int | None
    names: list[str]


def _ended_at(turn: Turn) -> datetime:
    return cast("datetime", turn.session and turn.session.ended_at)


class Scoreboard:
    """A contest as it stood when this was made."""

    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        self.all_turns = list(
            contest.turns.select_related("entrant", "session").defer("session__state")
        )
        # Read second, so that every turn's entrant is among them.
        self.entrants = list(contest.entrants.all())
        self.turns = [turn for turn in self.all_turns if not turn.replaced]
        self.round_numbers = range(1, contest.rounds + 1)
        self.active = [entrant for entrant in self.entrants if not entrant.withdrawn]
        self.unplayed = [t for t in self.turns if not t.ended and not t.entrant.withdrawn]
        self.queue = [] if contest.sealed_at or contest.closed_at else self.unplayed
        self.due = self.queue[0] if self.queue else None
        self.finished = self.due is None

    @cached_property
    def standings(self) -> list[Standing]:
        by_seat = {(turn.entrant_id, turn.round): turn for turn in self.turns}
        totals = {entrant: self._total(entrant) for entrant in self.entrants}
        return [
            Standing(
                rank,
                entrant,
                totals[entrant],
                [by_seat.get((entrant.pk, number)) for number in self.round_numbers],
            )
            for rank, entrant in ranking(totals)
        ]

    @property
    def podium(self) -> list[Place]:
        places: dict[int, Place] = {}
        for row in self.standings:
            if row.rank and row.rank <= PODIUM_PLACES:
                place = places.setdefault(row.rank, Place(row.rank, row.score, []))
                place.names.append(row.entrant.name)
        return list(places.values())

    @property
    def follows(self) -> Turn | None:
        return self.queue[1] if len(self.queue) > 1 else None

    @property
    def postponable(self) -> list[Turn]:
        """The turns of this round that have another behind them."""
        return [turn for turn in self.queue if turn.round == self.queue[0].round][:-1]

    @property
    def last_played(self) -> Turn | None:
        played = (turn for turn in self.turns if turn.score is not None)
        return max(played, key=_ended_at, default=None)

    @property
    def rival(self) -> Standing | None:
        """The best placed of everyone except the player whose turn is due."""
        due = self.due
        others = (row for row in self.standings if due and row.rank and row.entrant != due.entrant)
        return next(others, None)

    @property
    def to_beat(self) -> int | None:
        """What the due turn must exceed to lead. Negative if its player leads already."""
        if not (self.due and self.rival):
            return None
        return (self.rival.score or 0) - (self._total(self.due.entrant) or 0)

    @property
    def incomplete_later_rounds(self) -> list[int]:
        """Those after the first that someone has begun and someone has yet to finish."""
        begun = {turn.round for turn in self.turns if turn.begun and turn.round > 1}
        return sorted(begun & {turn.round for turn in self.unplayed})

    @property
    def awaits_hand_over(self) -> bool:
        """Whether the due turn is new, or someone else has played since it was put off."""
        due, last = self.due, self.last_played
        if not (due and due.session and due.begun):
            return True
        return last is not None and _ended_at(last) > due.session.saved_at

    @property
    def revision(self) -> str:
        """Changes with anything that the hand-over shows."""
        shown = (
            [(row.entrant.name, row.entrant.withdrawn, row.score) for row in self.standings],
            [turn.pk for turn in self.queue],
        )
        return sha256(repr(shown).encode()).hexdigest()[:16]

    def standing_of(self, entrant: Entrant) -> Standing:
        return next(row for row in self.standings if row.entrant == entrant)

    def summary(self) -> dict[str, Any]:
        """The body of `standings.json`."""
        return {
            "finished": self.finished,
            "code": self.contest.code,
            "up_next": self.due and self.due.entrant.name,
            "standings": [
                {"rank": row.rank, "name": row.entrant.name, "score": row.score}
                for row in self.standings
            ],
        }

    def _total(self, entrant: Entrant) -> int | None:
        scores = [
            turn.score
            for turn in self.turns
            if turn.entrant_id == entrant.pk
            and turn.score is not None
            and turn.round not in self.contest.left_out_rounds
        ]
        return sum(scores) if scores else None
