"""How a turn in play stands: its place, and the recorded turn that it is racing."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple, Self

from contests.models import Turn
from contests.models.contests import RoundPurpose
from contests.results.party import Bar
from contests.results.scoreboard import Scoreboard
from contests.results.targets import banked, totals_against
from engine import Game
from games.play.damage import DamagedError
from games.play.states import State
from games.review.indexed_replay import indexed_replay_of
from games.review.playhead import Playhead


class Rival(NamedTuple):
    turn: Turn
    total: int
    # The part of the total that does not come from this turn.
    banked: int
    playhead: Playhead


class Chase(NamedTuple):
    """A place, and the gap to the next one up, or for a leader to the nearest behind."""

    place: int
    name: str
    gap: int
    """The player's total minus the other's, so negative if the other is ahead."""


class Progress(NamedTuple):
    """How far a turn in play has got."""

    score: int = 0
    rows: int = 0


class Neighbour(NamedTuple):
    """A turn that is played at the same time. A crowd compares too often to use the models."""

    pk: int
    name: str
    server: str
    banked: int
    saved: Progress
    has_begun: bool
    boosted: Callable[[int], int]

    @classmethod
    def of(cls, scoreboard: Scoreboard, turn: Turn) -> Self:
        session, carried = turn.session, banked(scoreboard, turn)
        saved = Progress(session.score, session.lines) if session else Progress()
        server = session.server if session else ""
        return cls(turn.pk, turn.entrant.name, server, carried, saved, turn.begun, turn.boosted)

    def progress(self, heard: Mapping[int, Progress]) -> Progress:
        return max(self.saved, heard.get(self.pk, self.saved))


@lru_cache(maxsize=16)
def _in_play(scoreboard: Scoreboard) -> list[Neighbour]:
    """The unended turns on show. All their races ask for them, after each change to the night."""
    return [
        Neighbour.of(scoreboard, each) for each in scoreboard.schedule.on_show if not each.ended
    ]


class Race:
    """Compares a turn in play with the other players' totals and recorded turns.

    Creating one reads the database and replays logs. Using one is quick, and does no I/O.
    """

    def __init__(self, scoreboard: Scoreboard, turn: Turn) -> None:
        totals = totals_against(scoreboard, turn)
        self.banked = banked(scoreboard, turn)
        self._totals = {entrant.name: total for entrant, total in totals.items()}
        self.beside = [other for other in _in_play(scoreboard) if other.pk != turn.pk]
        """The turns that are being played at the same time."""
        self.servers = {other.server for other in self.beside}
        """Those on which they are being played."""
        self._turn = turn
        is_together = turn.terms.purpose is RoundPurpose.BOOST and not turn.ended
        self._bar = scoreboard.party.bar if scoreboard.party and is_together else None
        self._by_pieces = bool(turn.terms.piece_limit)
        self.rivals: list[Rival] = []
        # Turns that are played side by side race each other.
        starts = [other.joint_start for other in scoreboard.turns]
        company = starts.count(turn.joint_start) if turn.joint_start else 0
        side_by_side = max(company, len(scoreboard.schedule.gathering)) > 1
        for other in [] if side_by_side or turn.is_unranked else scoreboard.turns:
            racing = other.round == turn.round and other.entrant in totals
            if racing and other.session and scoreboard.counts(other):
                # A damaged recording cannot be replayed, so it is left out.
                with suppress(DamagedError):
                    playhead = Playhead(indexed_replay_of(other.session))
                    total = totals[other.entrant]
                    self.rivals.append(Rival(other, total, banked(scoreboard, other), playhead))

    def lead(self, score: int, placed: int, time: int) -> int | None:
        """How far ahead the player is of where the rival was at the same point."""
        rival = self._rival(score)
        if rival is None:
            return None
        theirs = rival.turn.boosted(self._in_step(rival, placed, time).score)
        return self._total(score) - rival.banked - theirs

    def bar(self, rows: int, heard: Mapping[int, Progress]) -> Bar | None:
        """In a party's first round, the whole room's rows with this turn's."""
        if not self._bar:
            return None
        others = sum(other.progress(heard).rows for other in self.beside)
        return self._bar._replace(rows=self._bar.rows + others + rows)

    def chase(self, score: int, heard: Mapping[int, Progress]) -> Chase | None:
        """The player's place and the gap to their nearest opponent, if the turn is ranked.

        `heard` has the latest progress of each turn beside this one, by its id.
        """
        if self._turn.is_unranked:
            return None
        totals = self._totals | {
            other.name: other.banked + other.boosted(other.progress(heard).score)
            for other in self.beside
            if other.has_begun
        }
        if not totals:
            return None
        own, rival = self._total(score), self._rival(score)
        above = [total for total in totals.values() if total > own]
        nearest = min(above) if above else max(totals.values())
        # Of several who are level, it is the one whose well is on the screen.
        level = [name for name, total in totals.items() if total == nearest]
        name = rival.turn.entrant.name if rival and rival.turn.entrant.name in level else level[0]
        return Chase(len(above) + 1, name, own - nearest)

    def fields(self, state: State) -> dict[str, Any]:
        """The race's fields for a screen's frame. None of them reveals the pieces to come."""
        score, placed, time = state["score"], state["placed"], state["time"]
        own = self._total(score)
        place = 1 + sum(total > own for total in self._totals.values())
        fields: dict[str, Any] = {"place": None if self._turn.is_unranked else place, "rival": None}
        # With several wells, the screen ranks them by their frames.
        chase = None if self.beside else self.chase(score, {})
        fields |= {"banked": self.banked, "chase": chase and chase._asdict()}
        fields["lead"] = self.lead(score, placed, time)
        if rival := self._rival(score):
            game = self._in_step(rival, placed, time)
            fields["rival"] = {
                "name": rival.turn.entrant.name,
                "score": game.score,
                "placed": game.placed,
                "board": game.board,
                "active": None if rival.playhead.has_run_out else game.active,
                **({"marks": game.marks} if game.rules.challenge else {}),
            }
        return fields

    def _total(self, score: int) -> int:
        return self.banked + self._turn.boosted(score)

    def _rival(self, score: int) -> Rival | None:
        above = [rival for rival in self.rivals if rival.total > self._total(score)]
        if above:
            return min(above, key=lambda rival: rival.total)
        return max(self.rivals, key=lambda rival: rival.total, default=None)

    def _in_step(self, rival: Rival, placed: int, time: int) -> Game:
        return rival.playhead.at_piece(placed) if self._by_pieces else rival.playhead.at_time(time)
