"""Remembers, for one audience, which of a crowd's wells are on show and which have been."""

from collections.abc import Mapping, Sequence

from contests.models import Turn
from contests.results.scoreboard import Scoreboard
from contests.results.targets import banked
from contests.rules.spotlight import WELLS, Contender, Slot, choose
from games.infrastructure.relay import Message
from games.play.phases import RUNNING

_A_BIG_CLEAR = 3


class Spotlight:
    def __init__(self) -> None:
        self.turns: list[int] = []
        """The ids of the turns on show. Empty while all the wells fit."""
        self._slots: list[Slot] = []
        # By person, so that the next round's tour goes on where this one's stopped.
        self._last_shown: dict[int, float] = {}
        self._moments: dict[int, tuple[int, float]] = {}

    def move(
        self, scoreboard: Scoreboard | None, frames: Mapping[int, Message], now: float
    ) -> bool:
        """Chooses the turns to show, from each one's latest frame. True if they have changed."""
        before, turns = self.turns, _crowd_in(scoreboard)
        room = [
            self._contender(scoreboard, turn, frames.get(turn.pk), now)
            for turn in turns
            if scoreboard
        ]
        self._slots = choose(self._slots, room, self._last_shown, now)
        playing = {each.player for each in room if each.is_playing}
        self._last_shown |= {slot.player: now for slot in self._slots if slot.player in playing}
        turn_of = {turn.entrant.person_id: turn.pk for turn in turns}
        self.turns = [turn_of[slot.player] for slot in self._slots]
        return self.turns != before

    def _contender(
        self, scoreboard: Scoreboard, turn: Turn, frame: Message | None, now: float
    ) -> Contender:
        who = turn.entrant.person_id
        if not frame:
            return Contender(who, 0, is_playing=False)
        placed, moment_at = self._moments.get(who, (0, -float("inf")))
        if len(frame["cleared"]) >= _A_BIG_CLEAR and frame["placed"] != placed:
            self._moments[who] = frame["placed"], (moment_at := now)
        total = 0 if turn.is_unranked else banked(scoreboard, turn) + turn.boosted(frame["score"])
        return Contender(who, total, frame["phase"] in RUNNING, moment_at)


def _crowd_in(scoreboard: Scoreboard | None) -> Sequence[Turn]:
    on_show = scoreboard.schedule.on_show if scoreboard and scoreboard.is_a_crowd else []
    return on_show if len(on_show) > WELLS else []
