"""People, as models: how fast they press, how long they think, and how often they go wrong."""

from random import Random
from typing import NamedTuple

from contests.bounds import WARM_UP_PIECES
from engine import Game, Replay, Rules
from games.play.log import EventLog
from games.play.phases import Phase, Reason
from games.play.session import Limits, LiveSession
from tests.support.strategy import plan


class ModelPlayer(NamedTuple):
    name: str
    key_ms: int
    think_ms: int
    # The share of pieces that go one column or one quarter turn astray.
    misplaced: float
    hard_drops: bool = True

    def play(self, rules: Rules, seed: str, limits: Limits, chance: Random) -> Game:
        """One turn, by the server's own rules for ending one."""
        return self._session(rules, seed, limits, chance, until_first_row=self).game

    def warm_up(self, rules: Rules, seed: str, chance: Random, *, taught: bool = False) -> Replay:
        limits = Limits(pieces=WARM_UP_PIECES)
        live = self._session(rules, seed, limits, chance, FOLLOWS_PROMPTS if taught else self)
        return Replay(rules, seed, live.log.events(), live.game.time)

    def _session(
        self,
        rules: Rules,
        seed: str,
        limits: Limits,
        chance: Random,
        until_first_row: "ModelPlayer",
    ) -> LiveSession:
        live = LiveSession(Game(rules, seed), EventLog(), Phase.READY, limits=limits)
        live.start(now := 0)
        game = live.game
        while live.phase is Phase.PLAYING:
            piece, hands = game.placed, self if game.lines else until_first_row
            now += round(hands.think_ms * chance.uniform(0.5, 1.5))
            for action in hands.actions(game, chance):
                now += round(hands.key_ms * chance.uniform(0.7, 1.3))
                live.hear(now)
                live.act(piece, action)
            while game.placed == piece and (due := live.wake_at()) is not None:
                live.tick(now := max(now, due))
        assert live.reason is not Reason.IDLE
        return live

    def actions(self, game: Game, chance: Random) -> list[str]:
        *steering, drop = plan(game.board, game.active, game.marks)
        # A guess: from memory, twice as many pieces go astray.
        if chance.random() < self.misplaced * (2 if game.rules.challenge == "dark" else 1):
            steering.append(chance.choice(["left", "right", "rotate_cw"]))
        return [*steering, drop] if self.hard_drops else steering


FOLLOWS_PROMPTS = ModelPlayer("learner", key_ms=900, think_ms=1500, misplaced=0)
PLAYERS = [
    ModelPlayer("expert", key_ms=110, think_ms=150, misplaced=0.01),
    ModelPlayer("keen", key_ms=170, think_ms=350, misplaced=0.04),
    ModelPlayer("casual", key_ms=260, think_ms=600, misplaced=0.09),
    ModelPlayer("novice", key_ms=400, think_ms=1000, misplaced=0.16),
    ModelPlayer("slow", key_ms=600, think_ms=1500, misplaced=0.08, hard_drops=False),
    ModelPlayer("child", key_ms=450, think_ms=800, misplaced=0.25, hard_drops=False),
    ModelPlayer("careless", key_ms=150, think_ms=200, misplaced=0.35),
]
