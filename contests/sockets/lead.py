"""Keeps a turn's page told how far it is ahead of its rival."""

import asyncio
from collections.abc import Awaitable, Callable

from contests.live.race import Race
from contests.models import Turn
from contests.results.scoreboard import Scoreboard
from contests.sockets.broadcast import Broadcast
from games.live.hub import Hub
from games.play.phases import Phase
from games.play.runner import Runner
from games.play.states import State

# How often the clock is read for the rival's sake, between the player's own moves.
RACE_STEP_SECONDS = 0.1


class Lead:
    """Apart from the answers to inputs, so that none of them waits for the rival."""

    def __init__(
        self,
        hub: Hub,
        runner: Runner,
        tell: Callable[[State | None], Awaitable[None]],
        broadcast: Broadcast,
    ) -> None:
        self._hub = hub
        self._runner = runner
        self._tell = tell
        self._broadcast = broadcast
        self._race: Race | None = None
        self._racing = asyncio.Event()

    def play_began(self) -> None:
        self._racing.set()

    async def find_rivals(self, scoreboard: Scoreboard, turn: Turn) -> None:
        self._race = await self._hub.read(Race, scoreboard, turn)
        self._racing.set()

    async def step(self) -> None:
        await self._racing.wait()
        runner = self._runner
        live = runner.keeper.live
        if not (live.phase is Phase.PLAYING and self._race and self._race.rivals):
            self._racing.clear()
            return
        await self._tell(runner.catch_up())
        game = live.game
        runner.relabel(lead=self._race.lead(game.score, game.placed, game.time))
        await self._tell(runner.news(self._hub.clock()))
        self._broadcast.changed()
        await asyncio.sleep(RACE_STEP_SECONDS)
