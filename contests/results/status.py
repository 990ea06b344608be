"""Where a contest and each of its turns stand, worked out from their rows and nothing else."""

from collections.abc import Sequence
from enum import StrEnum, auto
from itertools import groupby
from operator import attrgetter

from django.utils.functional import cached_property

from contests.models import Contest, Turn
from contests.models.contests import RoundPurpose
from contests.results import attempts
from games.play.phases import Phase


class ContestStatus(StrEnum):
    AWAITS_HEATS = auto()
    """A final whose players may still change."""
    WARM_UP = auto()
    PLAYING = auto()
    PLAY_OFF = auto()
    ENDING = auto()
    """Nothing more will be played, but a score has yet to come in."""
    FINISHED = auto()
    UNFINISHED = auto()
    """Its night ended first. Its turns wait, in case the night is carried on."""
    DISCARDED = auto()


class TurnStatus(StrEnum):
    WAITING = auto()
    AWAY = auto()
    """It can be played now, but no device has it."""
    NOT_READY = auto()
    READY = auto()
    PLAYING = auto()
    PAUSED = auto()
    ENDING = auto()
    """It has been told to end, and its score has yet to come in."""
    ENDED = auto()
    DROPPED = auto()
    """It will not be played: its player has withdrawn, or its contest was finished early."""
    REPLACED = auto()


class Count(StrEnum):
    """The kinds of countdown, by what happens when one runs out."""

    START = auto()
    """Those who are ready start without the others."""
    CARD = auto()
    """A party's next round has been shown for long enough, and starts for all who are there."""
    GO_ON = auto()
    """The round goes on without someone who has still not come."""


class Schedule:
    """Which of a contest's turns count, and which are played when."""

    def __init__(self, contest: Contest, all_turns: Sequence[Turn], *, goes_on: bool) -> None:
        """Works out the order of play.

        Unless `goes_on` is true, nothing can be played, and an unended retake changes no score.
        """
        self._contest, self._goes_on = contest, goes_on
        self.retakes = attempts.unplayed_retakes(all_turns)
        """Each retake that can still be taken back, and the attempt that it is to replace."""
        instead = {} if goes_on else attempts.unended_retakes(all_turns) | self.retakes
        self.turns = [instead.get(turn, turn) for turn in all_turns if not turn.replaced]
        self.unplayed = [t for t in self.turns if not t.ended and not t.entrant.withdrawn]
        self.waiting = [turn for turn in self.unplayed if contest.is_unsealed(turn.round)]
        self.ending = [
            turn
            for turn in self.turns
            if turn.begun and not turn.ended and (turn.cut_short or turn not in self.waiting)
        ]
        can_play = goes_on and not contest.awaits_heats
        started = {turn.round for turn in all_turns if turn.joint_start}
        self.groups, self._joint = _in_groups(self.waiting if can_play else [], started)
        """The waiting turns in their order. Those of one group are played at the same time."""
        self.playable = self.groups[0] if self.groups else []
        self.gathering = [turn for turn in self.playable if turn in self._joint]
        self.is_before_first_round = not any(
            turn.begun or turn.joint_start for turn in all_turns if not turn.warm_up
        )

    @property
    def status(self) -> ContestStatus:
        contest = self._contest
        if contest.discarded_at:
            return ContestStatus.DISCARDED
        if self.playable and self.playable[0].warm_up:
            return ContestStatus.WARM_UP
        if self.playable:
            return ContestStatus.PLAY_OFF if contest.play_off_round else ContestStatus.PLAYING
        if self.ending:
            return ContestStatus.ENDING
        if contest.awaits_heats:
            return ContestStatus.AWAITS_HEATS if self._goes_on else ContestStatus.UNFINISHED
        return ContestStatus.FINISHED if self.has_a_result else ContestStatus.UNFINISHED

    @property
    def has_a_result(self) -> bool:
        """True if every score is in, or if play has stopped in a contest that finished earlier."""
        stands = self._contest.reopened and not self._goes_on
        return not self.ending and (stands or not self.waiting)

    def status_of(self, turn: Turn) -> TurnStatus:
        if status := self._statuses_from_rows.get(turn, TurnStatus.REPLACED):
            return status
        if not ((session := turn.session) and session.held):
            return TurnStatus.AWAY
        if turn.begun:
            return TurnStatus.PAUSED if session.phase == Phase.PAUSED else TurnStatus.PLAYING
        # Ready holds only for the socket that sent it.
        return TurnStatus.READY if session.epoch == turn.ready_epoch else TurnStatus.NOT_READY

    @cached_property
    def _statuses_from_rows(self) -> dict[Turn, TurnStatus | None]:
        """Each turn's status, or None for a playable turn, whose status depends on its session."""
        return {
            **dict.fromkeys(self.turns, TurnStatus.DROPPED),
            **dict.fromkeys(self.waiting, TurnStatus.WAITING),
            **dict.fromkeys(self.playable),
            **dict.fromkeys(self.ending, TurnStatus.ENDING),
            **{turn: TurnStatus.ENDED for turn in self.turns if turn.ended},
        }

    @cached_property
    def on_show(self) -> list[Turn]:
        """The turns in play, and any that started with them and have ended."""
        now = set(self.playable or self.ending)
        starts = {turn.joint_start for turn in now} - {None}
        return [t for t in self.turns if t in now or (t.begun and t.joint_start in starts)]

    @property
    def is_in_mid_race(self) -> bool:
        """True while several play at once, when the first to finish would only seem to lead."""
        return len(self.on_show) > 1 and not self.gathering

    @property
    def next_alone(self) -> Turn | None:
        """The turn after the playable ones, unless it will start along with others."""
        return next((t for group in self.groups[1:2] for t in group if t not in self._joint), None)

    @cached_property
    def ready(self) -> list[Turn]:
        """The gathered turns whose players have said Ready."""
        return [turn for turn in self.gathering if self.status_of(turn) is TurnStatus.READY]

    @cached_property
    def present(self) -> list[Turn]:
        """The gathered turns that some device has open."""
        return [turn for turn in self.gathering if self.status_of(turn) is not TurnStatus.AWAY]

    @cached_property
    def stalled(self) -> list[Turn]:
        """The playable turns, if all are on phones and none is being played or about to be."""
        idle = {TurnStatus.AWAY, TurnStatus.NOT_READY, TurnStatus.PAUSED}
        on_phones = all(turn.phone and not turn.is_on_hosts_device for turn in self.playable)
        # When everyone is missing at once, the network is the likely cause.
        stand_out = len(self.playable) == 1 or self._round_has_a_score
        is_idle = all(self.status_of(turn) in idle for turn in self.playable)
        return self.playable if on_phones and stand_out and is_idle else []

    @cached_property
    def count(self) -> Count | None:
        """The kind of countdown that should be running now, if any."""
        if self.gathering and self._comes_by_itself:
            return Count.CARD if self.present else None
        if self.gathering:
            return Count.START if 2 * len(self.ready) > len(self.gathering) else None
        if not (self.stalled and self._contest.runs_itself and self._round_has_a_score):
            return None
        # Outside a party only the host ends a turn that has a score: the Wi-Fi may be to blame.
        may_close = (t.terms.challenge or (t.put_off and not t.played) for t in self.stalled)
        return Count.GO_ON if all(may_close) else None

    @property
    def _comes_by_itself(self) -> bool:
        """True for a party's round after the first, until somebody has played in it."""
        return self.gathering[0].terms.purpose is RoundPurpose.PLACE and not self._round_has_a_score

    @cached_property
    def without_a_phone(self) -> list[Turn]:
        """The unstarted turns of this round for which a phone could be lent.

        One that is gathering on the host's device has no need of it.
        """
        unstarted = (t for t in self._this_round if not (t.begun or t.joint_start))
        return [t for t in unstarted if t.terms.together and not (t.phone or t in self.gathering)]

    def is_free(self, device: str) -> bool:
        """Whether that phone has nothing left to play in this round."""
        return all(turn.phone != device for turn in self._this_round)

    @cached_property
    def _this_round(self) -> list[Turn]:
        return [t for t in self.waiting if self.playable and t.round == self.playable[0].round]

    @cached_property
    def _round_has_a_score(self) -> bool:
        rounds = {turn.round for turn in self.playable}
        return any(turn.ended and turn.round in rounds for turn in self.turns)

    @property
    def incomplete_later_rounds(self) -> list[int]:
        """The rounds after the first that only some would have played, if play stopped now."""
        scoring = [turn for turn in self.turns if turn.played or turn in self.retakes]
        waiting = {turn.round for turn in self.waiting if turn not in scoring}
        return sorted(waiting & {turn.round for turn in scoring if turn.round > 1})


def _in_groups(waiting: list[Turn], started: set[int]) -> tuple[list[list[Turn]], set[Turn]]:
    """Splits waiting turns into groups that play at once, and finds those due a joint start.

    In each round the joint start comes first, and the rest are a group each. `started` has the
    rounds that have had a joint start.
    """
    # Nothing interrupts these. When people take turns, a retake goes ahead of a begun turn.
    under_way = [turn for turn in waiting if _is_under_way(turn)]
    groups, joint = [under_way], set[Turn]()
    rest = (turn for turn in waiting if not _is_under_way(turn))
    for number, grouped in groupby(rest, attrgetter("round")):
        # In a party a late phone can play at once, and one count closes the round on all of them.
        late, turns = list[Turn](), list[Turn]()
        for turn in grouped:
            is_late = _goes_last(turn) or (number in started and turn.entrant.person.seat)
            (late if turn.terms.challenge and is_late else turns).append(turn)
        joint |= _starting_jointly([t for t in turns if t.terms.together and not t.put_off])
        groups.append([turn for turn in turns if turn in joint])
        groups += [[turn] for turn in sorted(turns, key=_goes_last) if turn not in joint]
        if under_way and under_way[0].round == number:
            groups[0] = under_way + late
        else:
            groups.append(late)
    return [group for group in groups if group], joint


def _is_under_way(turn: Turn) -> bool:
    return turn.terms.together and bool(turn.begun or turn.joint_start) and not turn.put_off


def _starting_jointly(unstarted: list[Turn]) -> set[Turn]:
    """The turns that join the round's joint start: one for each phone.

    In a night on phones, the host's device also takes one turn that has no phone.
    """
    by_device = {turn.phone: turn for turn in reversed(unstarted)}
    if (without := by_device.pop("", None)) and by_device and without.contest.night.on_phones:
        by_device.setdefault(without.contest.night.host, without)
    return set(by_device.values())


def _goes_last(turn: Turn) -> bool:
    """True if a put-off turn on a phone goes last, so that a missing phone delays nobody."""
    return turn.contest.runs_itself and turn.put_off and bool(turn.phone)
