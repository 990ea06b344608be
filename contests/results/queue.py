"""Who has yet to play in a contest, and in what order."""

from collections.abc import Sequence
from functools import cached_property

from contests.models import Contest, Turn
from contests.results import attempts


class Queue:
    def __init__(self, contest: Contest, all_turns: Sequence[Turn]) -> None:
        self._contest, is_open = contest, contest.is_open
        self._all_turns = all_turns
        self.retakes = attempts.waiting_retakes(all_turns)
        current = [turn for turn in all_turns if not turn.replaced]
        # A retake that cannot be played must not cost the score that it was to replace.
        self.turns = current if is_open else [self.retakes.get(turn, turn) for turn in current]
        self.unplayed = [t for t in self.turns if not t.ended and not t.entrant.withdrawn]
        self.waiting = [turn for turn in self.unplayed if contest.is_unsealed(turn.round)]
        # In a discarded contest or an ended night, the waiting turns are kept in case it goes on.
        self.to_play = self.waiting if is_open else []

    @cached_property
    def playable(self) -> list[Turn]:
        """Those that can be played now. When people take turns, that is one."""
        return self._under_way or self.gathering or self.to_play[:1]

    @cached_property
    def gathering(self) -> list[Turn]:
        """Those that are to start together, once their players are ready."""
        return [] if self._under_way else list(filter(self.starts_with_others, self._this_round))

    @property
    def on_show(self) -> list[Turn]:
        """The playable turns, and any that started with them and have ended."""
        starts = {turn.joint_start for turn in self.playable} - {None}
        return [
            turn
            for turn in self.turns
            if turn in self.playable or (turn.ended and turn.joint_start in starts)
        ]

    @property
    def is_in_mid_race(self) -> bool:
        """The first of a joint start to finish would seem to lead, so places mean nothing yet."""
        return len(self.on_show) > 1 and not self.gathering

    @property
    def later(self) -> list[Turn]:
        """The turns that have to wait, in their order."""
        return [turn for turn in self.to_play if turn not in self.playable]

    @property
    def next_alone(self) -> Turn | None:
        """The turn after the playable ones, unless it will start along with others."""
        turn = next(iter(self.later), None)
        return None if turn and self.starts_with_others(turn) else turn

    @property
    def postponable(self) -> list[Turn]:
        """The turns of this round that could give way to another."""
        turns = self._this_round
        last_gives_way = len(turns) > 1 and turns[-1] in self.playable
        return turns if last_gives_way else turns[:-1]

    @property
    def retakeable(self) -> list[Turn]:
        turns = (turn for turn in self.turns if not turn.warm_up or self.is_before_first_round)
        return [turn for turn in turns if turn.begun and self._contest.is_unsealed(turn.round)]

    @cached_property
    def is_before_first_round(self) -> bool:
        """After that a warm-up would come too late, since others have played to the head starts."""
        real = (turn for turn in self._all_turns if not turn.warm_up)
        return not any(turn.begun or turn.joint_start for turn in real)

    @property
    def warm_ups(self) -> list[Turn]:
        """Those that are still to be played."""
        return [turn for turn in self.to_play if turn.warm_up]

    @property
    def incomplete_later_rounds(self) -> list[int]:
        """Those after the first that only some would have played, if play stopped now."""
        scoring = [turn for turn in self.turns if turn.played or turn in self.retakes]
        waiting = {turn.round for turn in self.waiting if turn not in scoring}
        return sorted(waiting & {turn.round for turn in scoring if turn.round > 1})

    def starts_with_others(self, turn: Turn) -> bool:
        """Of a turn that is not under way."""
        return self._contest.together and bool(turn.entrant.person.seat) and not turn.put_off

    @property
    def _this_round(self) -> list[Turn]:
        current = (self._under_way or self.to_play)[:1]
        return [turn for turn in self.to_play if turn.round == current[0].round]

    @cached_property
    def _under_way(self) -> list[Turn]:
        """All at once, nothing interrupts these. Otherwise a retake goes ahead of a begun turn."""
        return [turn for turn in self.to_play if self._contest.together and turn.is_under_way]
