"""How a contest stands."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, Self, TypeAlias, cast

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from contests.bounds import MOST_PLAYERS
from contests.models import Contest, Entrant, Person, Team, Turn
from contests.results.allowed import Offers
from contests.results.award_words import AwardText, in_words
from contests.results.awards import Award, Record
from contests.results.party import PartyResults
from contests.results.status import ContestStatus, Count, Schedule
from contests.rules.ranking import ranking
from contests.rules.table import Outcome, TeamRow, team_points, team_table
from games.models import GameSession
from games.play.phases import Reason

_Scores: TypeAlias = dict[Entrant, int | None]


class FinalWell(NamedTuple):
    rows: tuple[str, ...]
    look: str


@dataclass
class Standing:
    """One entrant's row in the standings. `score` is the points `played` plus `head_starts`."""

    rank: int | None
    entrant: Entrant
    score: int | None
    played: int | None
    head_starts: int
    turns: list[Turn | None]
    play_offs: list[Turn | None]
    earned: tuple[Award, Record] | None = None
    final_well: FinalWell | None = None

    @property
    def award(self) -> AwardText | None:
        """The award in the current language. Not stored, as all languages share a scoreboard."""
        return self.earned and in_words(*self.earned)


def _ended_at(turn: Turn) -> datetime:
    return cast("datetime", turn.session and turn.session.ended_at)


def _in_play_at(turn: Turn) -> datetime:
    """When the turn was in play: its end, or its start if it was broken off or has not ended.

    An attempt that was broken off for a retake is ended only later, if at all.
    """
    session = cast("GameSession", turn.session)
    broken_off = session.reason in {Reason.HOST, Reason.CONTEST_OVER}
    return session.ended_at if session.ended_at and not broken_off else session.started_at


class Scoreboard:
    """A snapshot of a contest: its entrants, turns, schedule and standings."""

    def __init__(
        self, contest: Contest, entrants: list[Entrant], turns: list[Turn], *, goes_on: bool = True
    ) -> None:
        self.contest = contest
        self.entrants = entrants
        self.active = [entrant for entrant in entrants if not entrant.withdrawn]
        self.all_turns = turns
        self._goes_on = goes_on and not (contest.discarded_at or contest.night.has_ended)
        self.schedule = Schedule(contest, turns, goes_on=self._goes_on)
        self.status = self.schedule.status
        self.turns = self.schedule.turns
        self.playable = self.schedule.playable
        self.due = next(iter(self.playable), None)
        self.finished = self.status is ContestStatus.FINISHED
        self.round_numbers = range(1, contest.rounds + 1)
        self.play_off_rounds = sorted({turn.round for turn in self.turns if turn.play_off})

    @classmethod
    def of(cls, contest: Contest) -> Self:
        return cls.of_all([contest])[0]

    @classmethod
    def of_all(cls, contests: Sequence[Contest]) -> list[Self]:
        """The scoreboards of several contests, in two queries."""
        by_id = {contest.pk: contest for contest in contests}
        rows = Turn.objects.filter(contest__in=by_id).select_related("session", "lender")
        all_turns = list(rows.defer("session__state"))
        entrants, turns, owners = defaultdict(list), defaultdict(list), {}
        for entrant in Entrant.objects.filter(contest__in=by_id).select_related(
            "person__team", "team"
        ):
            entrant.contest = by_id[entrant.contest_id]
            entrants[entrant.contest_id].append(entrant)
            owners[entrant.pk] = entrant
        for turn in all_turns:
            # Between the queries, its entrant may have been taken out, or its play-off begun.
            owner = owners.get(turn.entrant_id)
            if owner and turn.round <= len(owner.contest.round_seeds):
                turn.entrant, turn.contest = owner, owner.contest
                turns[turn.contest_id].append(turn)
        return [cls(contest, entrants[contest.pk], turns[contest.pk]) for contest in contests]

    @cached_property
    def may(self) -> Offers:
        return Offers(self)

    @cached_property
    def party(self) -> PartyResults | None:
        if not self.contest.party:
            return None
        return PartyResults(self.contest, self.entrants, self.all_turns, self.schedule)

    @cached_property
    def result(self) -> "Scoreboard | None":
        """The scoreboard that counts for the night's table, if there is one yet.

        While a reopened contest is being played, its finished result stands.
        """
        if self.finished:
            return self
        if self.status is ContestStatus.DISCARDED or not self.contest.reopened:
            return None
        return Scoreboard(self.contest, self.entrants, self.all_turns, goes_on=False)

    @property
    def count_ends_at(self) -> datetime | None:
        """When the countdown ends and play goes on, if one is running for this contest."""
        night = self.contest.night
        is_running = night.focus_id == self.contest.pk and self.schedule.count
        return night.count_ends_at if is_running else None

    @cached_property
    def missing(self) -> list[Entrant]:
        """The entrants for whom the room is waiting."""
        schedule = self.schedule
        if schedule.count is Count.CARD:
            return []
        unready = [turn for turn in schedule.gathering if turn not in schedule.ready]
        return [turn.entrant for turn in unready or schedule.stalled]

    @cached_property
    def standings(self) -> list[Standing]:
        by_round = {(turn.entrant_id, turn.round): turn for turn in self.turns}
        totals, tie_breaks = self._totals_and_tie_breaks()
        head_starts = {who: len(self.counted_turns(who)) * who.head_start for who in self.entrants}
        return [
            Standing(
                rank,
                entrant,
                total := totals[entrant],
                played=None if total is None else total - head_starts[entrant],
                head_starts=head_starts[entrant],
                turns=[by_round.get((entrant.pk, number)) for number in self.round_numbers],
                play_offs=[by_round.get((entrant.pk, number)) for number in self.play_off_rounds],
            )
            for rank, entrant in ranking(totals, tie_breaks)
        ]

    def _totals_and_tie_breaks(self) -> tuple[_Scores, list[_Scores]]:
        if self.party:
            return self.party.totals, self.party.tie_breaks
        played = {who: [t.score or 0 for t in self.counted_turns(who)] for who in self.entrants}
        totals = {
            entrant: sum(scores) + len(scores) * entrant.head_start if scores else None
            for entrant, scores in played.items()
        }
        running = {turn.round for turn in self.schedule.unplayed} & {self.contest.play_off_round}
        undecided = {*self.contest.left_out_rounds, *running}
        return totals, [self.scores_in(n) for n in self.play_off_rounds if n not in undecided]

    @property
    def tie_break(self) -> str:
        """Why the winner is ahead of someone who has the same total, if anyone has."""
        first, second = [*self.standings, None, None][:2]
        if not (
            first and second and second.rank and second.rank > 1 and first.score == second.score
        ):
            return ""
        return _("Decided by the last round") if self.party else _("Decided by a play-off")

    @property
    def outcome(self) -> Outcome[Person]:
        places = {row.entrant.person: row.rank for row in self.standings if row.rank}
        voided = {turn.entrant.person for turn in self._scoring if turn.voided}
        return Outcome(places, frozenset(voided.difference(places)))

    @property
    def teams(self) -> dict[Person, Team]:
        return {who.person: who.team for who in self.entrants if who.team}

    @property
    def team_table(self) -> list[TeamRow[Team]]:
        """The teams' standings in this contest so far. Empty for heats and their final."""
        return [] if self.contest.heats_id else team_table([team_points(self.outcome, self.teams)])

    @property
    def finished_at(self) -> datetime:
        ends = [_ended_at(turn) for turn in self.all_turns if turn.ended]
        return max([self.contest.shortened_at or self.contest.created_at, *ends])

    @property
    def is_a_crowd(self) -> bool:
        """True with more players than a screen can show one by one."""
        return len(self.entrants) > MOST_PLAYERS and self.contest.most_players > MOST_PLAYERS

    @property
    def playing(self) -> list[Entrant]:
        return [turn.entrant for turn in self.playable]

    @property
    def taking_part(self) -> list[Entrant]:
        """All entrants but those who withdrew without playing. A voided turn counts as played."""
        played = {turn.entrant for turn in self.all_turns if turn.played and not turn.warm_up}
        return [who for who in self.entrants if who in played or not who.withdrawn]

    @property
    def leaders(self) -> list[Entrant]:
        return [row.entrant for row in self.standings if row.rank == 1]

    @property
    def has_head_starts(self) -> bool:
        return any(entrant.head_start for entrant in self.entrants)

    @property
    def untouched(self) -> bool:
        """True until a turn other than a warm-up has been played."""
        return not any(turn.played and not turn.warm_up for turn in self.all_turns)

    @property
    def left_out(self) -> list[str]:
        """The labels of the rounds that do not count."""
        return [self.contest.round_label(number) for number in self.contest.left_out_rounds]

    @property
    def last_played(self) -> Turn | None:
        played = (turn for turn in self.turns if turn.score is not None)
        return max(played, key=_ended_at, default=None)

    @property
    def just_played(self) -> Turn | None:
        """The last turn played, unless a later one has been voided or is to be retaken."""
        last = self.last_played
        undone = (t for t in self.all_turns if t.played and (t.voided or t not in self.turns))
        return None if last and any(_in_play_at(t) > _ended_at(last) for t in undone) else last

    def before_voids(self, undone: Collection[Turn]) -> Self:
        """The scoreboard as it would be if those turns had not been voided."""
        turns = [copy(turn) for turn in self.all_turns]
        for turn in turns:
            if turn in undone and turn.session:
                turn.session = session = copy(turn.session)
                session.voided_at = None
        return type(self)(self.contest, self.entrants, turns, goes_on=self._goes_on)

    def standing_of(self, entrant: Entrant) -> Standing:
        return next(row for row in self.standings if row.entrant == entrant)

    def counts(self, turn: Turn) -> bool:
        """Whether the turn has a part in the standings, as a score or as a play-off."""
        return turn in self._counted[turn.entrant_id]

    def counted_turns(self, entrant: Entrant) -> list[Turn]:
        """The turns that make up the entrant's total."""
        return [turn for turn in self._counted[entrant.pk] if turn.round in self.round_numbers]

    def why_not_counted(self, turn: Turn) -> str:
        """The reason why the turn does not count, or an empty string.

        Unlike the turn's own, it knows that a replaced turn counts if the night ended before its
        retake.
        """
        return "" if self.counts(turn) else turn.why_not_counted

    def scores_in(self, round_number: int) -> dict[Entrant, int | None]:
        return {turn.entrant: turn.score for turn in self.turns if turn.round == round_number}

    @property
    def _scoring(self) -> list[Turn]:
        """The turns of the rounds that count."""
        left_out = self.contest.left_out_rounds
        return [turn for turn in self.turns if not turn.warm_up and turn.round not in left_out]

    @cached_property
    def _counted(self) -> defaultdict[int, list[Turn]]:
        counted = defaultdict(list)
        for turn in self._scoring:
            if turn.score is not None:
                counted[turn.entrant_id].append(turn)
        return counted
