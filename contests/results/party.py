"""How the rounds of a party went, and the points that they add up to."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from django.utils.functional import cached_property

from contests.models import Contest, Entrant, Turn
from contests.models.contests import Round, RoundPurpose
from contests.results import attempts
from contests.results.status import Schedule
from contests.rules import party
from games.challenges import CARDS


class Result(NamedTuple):
    """One player's result in one round. Without a figure, they missed it or were voided in it."""

    entrant: Entrant
    turn: Turn | None
    figure: int | None
    boost: Decimal
    place: int | None
    points: int

    @property
    def boosted(self) -> int | None:
        return self.turn.boosted(self.figure) if self.turn and self.figure is not None else None

    @property
    def rows(self) -> int:
        session = self.turn and self.turn.session
        return session.lines if session and self.figure is not None else 0


@dataclass
class PlayedRound:
    number: int
    terms: Round
    results: list[Result]
    """Each player's result, best first."""
    final_well: Sequence[str] = ()
    """The final well of its best turn. Empty until `give_awards` has read it."""

    @property
    def title(self) -> str:
        return str(CARDS[self.terms.challenge].title)

    @property
    def winners(self) -> list[Result]:
        return [each for each in self.results if each.place == 1]

    @property
    def figures(self) -> dict[Entrant, int | None]:
        return {each.entrant: each.figure for each in self.results}

    @property
    def points(self) -> dict[Entrant, int]:
        return {each.entrant: each.points for each in self.results}


class Bar(NamedTuple):
    """The rows that the room has cleared in the first round, and how many it needs."""

    rows: int
    target: int

    @property
    def is_full(self) -> bool:
        return self.rows >= self.target


class PartyResults:
    def __init__(
        self,
        contest: Contest,
        entrants: Sequence[Entrant],
        turns: Sequence[Turn],
        schedule: Schedule,
    ) -> None:
        self._contest, self._entrants, self._schedule = contest, entrants, schedule
        # Until a retake has been played out, the attempt before it keeps its place.
        earlier = attempts.unended_retakes(turns)
        self._turns = [earlier.get(turn, turn) for turn in schedule.turns]
        # A turn that was left out has been replaced, and still says that its player was there.
        self._entered = {(turn.entrant, turn.round) for turn in turns}
        self.begun = {turn.round for turn in turns if turn.begun or turn.joint_start}
        open_ = {t.round for t in schedule.waiting + schedule.ending if t not in earlier}
        passed = {number for number in open_ if number < max(self.begun, default=0)}
        over = {turn.round for turn in self._turns if turn.ended} - (open_ - passed)
        self.rounds = [self._round(n) for n in sorted(over.difference(contest.left_out_rounds))]
        """The rounds that are over."""
        self.paying = [each for each in self.rounds if each.terms.purpose is RoundPurpose.PLACE]

    @property
    def totals(self) -> dict[Entrant, int | None]:
        """Each entrant's points so far. None for someone who has none yet."""
        totals = {
            who: sum(each.points.get(who, 0) for each in self.paying) for who in self._entrants
        }
        return {who: total or None for who, total in totals.items()}

    @property
    def tie_breaks(self) -> list[dict[Entrant, int | None]]:
        """The last round's points, once there is none to come."""
        is_played_out = self._schedule.has_a_result
        last = self.paying[-1:] if is_played_out else []
        return [{who: each.points.get(who, 0) for who in self._entrants} for each in last]

    @cached_property
    def bar(self) -> Bar:
        """The first round's progress to its target, counting the rows of ended turns only.

        A player who leaves takes their share of the target with them.
        """
        first = [turn for turn in self._turns if turn.terms.purpose is RoundPurpose.BOOST]
        ended = [turn.session for turn in first if turn.session and turn.score is not None]
        to_come = {*self._schedule.waiting, *self._schedule.ending}.intersection(first)
        target = round((self._contest.rows_a_head or 0) * (len(ended) + len(to_come)))
        return Bar(sum(session.lines for session in ended), max(1, target))

    def before(self, number: int) -> PlayedRound | None:
        return next((each for each in self.rounds if each.number == number - 1), None)

    def _round(self, number: int) -> PlayedRound:
        terms = self._contest.round(number)
        turns = {turn.entrant: turn for turn in self._turns if turn.round == number}
        entered = [who for who in self._entrants if (who, number) in self._entered]
        figures = {who: turns[who].score if who in turns else None for who in entered}
        known = {who: turn.boost for who, turn in turns.items() if turn.boost}
        boosts = dict.fromkeys(entered, party.NO_BOOST) | known
        paid = party.pay(figures, boosts, terms.multiple) if terms.multiple else {}
        by_figure = sorted(entered, key=lambda who: -(figures[who] or 0))
        results = [
            Result(who, turns.get(who), figures[who], boosts[who], *paid.get(who, (None, 0)))
            for who in dict.fromkeys([*paid, *by_figure])
        ]
        return PlayedRound(number, terms, results)
