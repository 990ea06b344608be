"""Everything about a contest that follows from its turns."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from hashlib import sha256
from typing import Any, NamedTuple, Self, cast

from django.db.models import Prefetch, QuerySet

from contests.models import Contest, Entrant, Turn
from contests.standings import ranking


class Honour(NamedTuple):
    title: str
    text: str


@dataclass(frozen=True)
class Standing:
    """`score` is the total: the points `played`, and the `head_starts` of the same turns."""

    rank: int | None
    entrant: Entrant
    score: int | None
    played: int | None
    head_starts: int
    turns: list[Turn | None]
    play_offs: list[Turn | None]
    honour: Honour | None = None


class Leader(NamedTuple):
    entrant: Entrant
    score: int


def _ended_at(turn: Turn) -> datetime:
    return cast("datetime", turn.session and turn.session.ended_at)


def _with_results(turns: QuerySet[Turn]) -> QuerySet[Turn]:
    return turns.select_related("entrant", "session").defer("session__state")


class Scoreboard:
    """A contest as it stood when this was made."""

    def __init__(self, contest: Contest, turns: Iterable[Turn] | None = None) -> None:
        self.contest = contest
        self.all_turns = list(_with_results(contest.turns.all()) if turns is None else turns)
        # Read second, so that every turn's entrant is among them.
        self.entrants = list(contest.entrants.all())
        self.turns = [turn for turn in self.all_turns if not turn.replaced]
        self.round_numbers = range(1, contest.rounds + 1)
        self.play_off_rounds = sorted({turn.round for turn in self.turns if turn.play_off})
        self.active = [entrant for entrant in self.entrants if not entrant.withdrawn]
        self.unplayed = [t for t in self.turns if not t.ended and not t.entrant.withdrawn]
        self.queue = [turn for turn in self.unplayed if contest.can_play(turn.round)]
        self.due = self.queue[0] if self.queue else None
        self.finished = self.due is None

    @classmethod
    def of_all(cls, contests: QuerySet[Contest]) -> list[Self]:
        """In three queries, however many there are."""
        turns = Prefetch("turns", _with_results(Turn.objects.all()))
        contests = contests.select_related("night", "heats").prefetch_related(turns, "entrants")
        return [cls(contest, contest.turns.all()) for contest in contests]

    @property
    def completed(self) -> bool:
        """Finished by play or by the host's word, rather than cut off by being closed."""
        return not any(self.contest.is_unsealed(turn.round) for turn in self.unplayed)

    @cached_property
    def standings(self) -> list[Standing]:
        by_seat = {(turn.entrant, turn.round): turn for turn in self.turns}
        totals = {entrant: self._total(entrant) for entrant in self.entrants}
        running = {turn.round for turn in self.unplayed} & {self.contest.play_off_round}
        undecided = {*self.contest.left_out_rounds, *running}
        play_offs = [self._scores_in(n) for n in self.play_off_rounds if n not in undecided]
        rows = []
        for rank, entrant in ranking(totals, play_offs):
            scores = self.counted_scores(entrant)
            rows.append(
                Standing(
                    rank,
                    entrant,
                    totals[entrant],
                    played=sum(scores) if scores else None,
                    head_starts=len(scores) * entrant.head_start,
                    turns=[by_seat.get((entrant, number)) for number in self.round_numbers],
                    play_offs=[by_seat.get((entrant, number)) for number in self.play_off_rounds],
                )
            )
        return rows

    @property
    def leaders(self) -> list[Entrant]:
        return [row.entrant for row in self.standings if row.rank == 1]

    @property
    def can_play_off(self) -> bool:
        return self.finished and sum(not entrant.withdrawn for entrant in self.leaders) > 1

    @property
    def has_head_starts(self) -> bool:
        return any(entrant.head_start for entrant in self.entrants)

    @property
    def untouched(self) -> bool:
        return not any(turn.played for turn in self.all_turns)

    @property
    def left_out(self) -> list[str]:
        """The rounds that do not count, by name."""
        labels = {turn.round: turn.round_label for turn in self.all_turns}
        return [labels[number] for number in self.contest.left_out_rounds if number in labels]

    @property
    def follows(self) -> Turn | None:
        return self.queue[1] if len(self.queue) > 1 else None

    @property
    def postponable(self) -> list[Turn]:
        """The turns of this round that have another behind them."""
        return [turn for turn in self.queue if turn.round == self.queue[0].round][:-1]

    @property
    def retakeable(self) -> list[Turn]:
        return [turn for turn in self.turns if turn.begun and self.contest.can_play(turn.round)]

    @cached_property
    def waiting_retakes(self) -> dict[Turn, Turn]:
        """Each retake that has not been played, and the attempt that it stands in for."""
        attempts = sorted(self.all_turns, key=lambda turn: turn.pk)
        earlier = {(t.entrant, t.round): t for t in attempts if t.can_be_restored}
        return {
            turn: earlier[turn.entrant, turn.round]
            for turn in self.turns
            if not turn.played and (turn.entrant, turn.round) in earlier
        }

    @property
    def last_played(self) -> Turn | None:
        played = (turn for turn in self.turns if turn.score is not None)
        return max(played, key=_ended_at, default=None)

    @property
    def one_to_beat(self) -> Leader | None:
        """The best of everyone except the player whose turn is due."""
        others = self.totals_against(self.due) if self.due else {}
        return max((Leader(*pair) for pair in others.items()), key=lambda o: o.score, default=None)

    @property
    def to_beat(self) -> int | None:
        """What must be played in the due turn to lead. Negative if its player leads already."""
        due, leader = self.due, self.one_to_beat
        return leader.score - self.banked(due) if due and leader else None

    def banked(self, turn: Turn) -> int:
        """What its player's total would be if the turn scored nothing."""
        others = [t for t in self.counted_turns(turn.entrant) if t != turn and not turn.play_off]
        return turn.head_start + sum((other.score or 0) + other.head_start for other in others)

    def totals_against(self, turn: Turn) -> dict[Entrant, int]:
        """What the others have, in the contest or the play-off to which the turn belongs."""
        totals = {row.entrant: row.score for row in self.standings}
        return {
            entrant: score
            for entrant, score in (self._scores_in(turn.round) if turn.play_off else totals).items()
            if score is not None and entrant != turn.entrant
        }

    @property
    def incomplete_later_rounds(self) -> list[int]:
        """Those after the first that only some would have played, if play stopped now."""
        scoring = [t for t in self.turns if t.played or t in self.waiting_retakes]
        waiting = {turn.round for turn in self.queue if turn not in scoring}
        return sorted(waiting & {turn.round for turn in scoring if turn.round > 1})

    @property
    def awaits_hand_over(self) -> bool:
        return self.due is None or self.due.put_off or not self.due.begun

    @property
    def revision(self) -> str:
        """Changes with anything that the hand-over shows."""
        entrants = [(each.name, each.withdrawn, each.head_start) for each in self.entrants]
        shown = (entrants, [row.score for row in self.standings], [turn.pk for turn in self.queue])
        return sha256(repr(shown).encode()).hexdigest()[:16]

    def standing_of(self, entrant: Entrant) -> Standing:
        return next(row for row in self.standings if row.entrant == entrant)

    def counted_turns(self, entrant: Entrant) -> list[Turn]:
        """Those that make up the entrant's total."""
        return [
            turn
            for turn in self.turns
            if turn.entrant_id == entrant.pk and self.counts(turn) and not turn.play_off
        ]

    def counts(self, turn: Turn) -> bool:
        """Whether it has a part in the standings, as a score or as a play-off."""
        left_out = turn.round in self.contest.left_out_rounds
        return turn.score is not None and not turn.replaced and not left_out

    def counted_scores(self, entrant: Entrant) -> list[int]:
        return [turn.score or 0 for turn in self.counted_turns(entrant)]

    def summary(self) -> dict[str, Any]:
        """The body of `standings.json`."""
        return {
            "finished": self.finished,
            "code": self.contest.code,
            "up_next": self.due and self.due.entrant.name,
            "standings": [
                {
                    "rank": row.rank,
                    "name": row.entrant.name,
                    "score": row.score,
                    "head_start": row.entrant.head_start,
                }
                for row in self.standings
            ],
        }

    def _total(self, entrant: Entrant) -> int | None:
        scores = self.counted_scores(entrant)
        return sum(scores) + len(scores) * entrant.head_start if scores else None

    def _scores_in(self, round_number: int) -> dict[Entrant, int | None]:
        return {turn.entrant: turn.score for turn in self.turns if turn.round == round_number}
