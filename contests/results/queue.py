"""Who has yet to play in a contest, and in what order."""

from collections.abc import Sequence

from contests.models import Contest, Turn
from contests.results import attempts


class Queue:
    def __init__(self, contest: Contest, all_turns: Sequence[Turn]) -> None:
        self._contest, is_open = contest, contest.is_open
        self.retakes = attempts.waiting_retakes(all_turns)
        current = [turn for turn in all_turns if not turn.replaced]
        # A retake that cannot be played must not cost the score that it was to replace.
        self.turns = current if is_open else [self.retakes.get(turn, turn) for turn in current]
        self.unplayed = [t for t in self.turns if not t.ended and not t.entrant.withdrawn]
        self.waiting = [turn for turn in self.unplayed if contest.is_unsealed(turn.round)]
        # In a discarded contest or an ended night, the waiting turns are kept in case it goes on.
        self.to_play = self.waiting if is_open else []

    @property
    def due(self) -> Turn | None:
        return self.to_play[0] if self.to_play else None

    @property
    def after_due(self) -> Turn | None:
        return self.to_play[1] if len(self.to_play) > 1 else None

    @property
    def awaits_hand_over(self) -> bool:
        return self.due is None or self.due.put_off or not self.due.begun

    @property
    def postponable(self) -> list[Turn]:
        """The turns of this round that have another behind them."""
        return [turn for turn in self.to_play if turn.round == self.to_play[0].round][:-1]

    @property
    def retakeable(self) -> list[Turn]:
        return [turn for turn in self.turns if turn.begun and self._contest.is_unsealed(turn.round)]

    @property
    def incomplete_later_rounds(self) -> list[int]:
        """Those after the first that only some would have played, if play stopped now."""
        scoring = [turn for turn in self.turns if turn.played or turn in self.retakes]
        waiting = {turn.round for turn in self.waiting if turn not in scoring}
        return sorted(waiting & {turn.round for turn in scoring if turn.round > 1})
