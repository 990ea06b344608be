"""Sends a turn's page its place and the gap to the next, or a party's shared row target."""

import asyncio
from collections.abc import Awaitable, Callable

from contests.live.race import Progress, Race
from contests.models import Turn
from contests.results.scoreboard import Scoreboard
from contests.sockets.broadcast import Broadcast
from contests.topics import scores_topic
from games.infrastructure.relay import Message
from games.live.hub import Hub
from games.play.phases import Phase
from games.play.runner import Runner
from games.play.states import State

# A rival's recording has to keep moving on the screens, between the player's own moves.
STEP_WITH_A_RIVAL_SECONDS = 0.1
STEP_SECONDS = 0.5
# Its multiples fall evenly, however many are taken.
_GOLDEN_RATIO = 0.618


class ChaseFeed:
    """Sends race updates separately, so that no reply to an input waits for others' scores."""

    def __init__(
        self,
        hub: Hub,
        runner: Runner,
        tell: Callable[[State | None], Awaitable[None]],
        broadcast: Broadcast,
        turn: Turn,
    ) -> None:
        self.topic = scores_topic(turn.contest_id)
        self._hub, self._runner, self._tell, self._broadcast = hub, runner, tell, broadcast
        self._turn_id = turn.pk
        self._race: Race | None = None
        self._heard: dict[int, Progress] = {}
        self._racing = asyncio.Event()

    def play_began(self) -> None:
        self._racing.set()

    def hear(self, message: Message) -> None:
        self._heard[message["turn"]] = Progress(message["score"], message["rows"])
        self._racing.set()

    async def find_rivals(self, scoreboard: Scoreboard, turn: Turn) -> None:
        self._race = await self._hub.read(Race, scoreboard, turn)
        # The change may be a turn that has just come back, and has heard no score yet.
        self._heard.pop(self._turn_id, None)
        self._racing.set()

    async def step(self) -> None:
        await self._racing.wait()
        runner, race = self._runner, self._race
        # A turn that is paused still hears of the others' scores.
        if not (race and runner.owned.live.phase is Phase.PLAYING):
            self._racing.clear()
        if not race or runner.owned.result_stored:
            return
        await self._tell(runner.catch_up())
        score, rows = own = Progress(runner.owned.live.game.score, runner.owned.live.game.lines)
        if race.beside and score and own != self._heard.get(self._turn_id):
            is_far = bool(race.servers - {self._hub.relay.name, ""})
            news = {"turn": self._turn_id, "score": score, "rows": rows}
            self._hub.relay.publish(self.topic, news, everywhere=is_far)
        has_begun = runner.owned.live.phase not in {Phase.READY, Phase.COUNTDOWN} or score
        chase = race.chase(score, self._heard) if has_begun else None
        runner.relabel(banked=race.banked, chase=chase and chase._asdict())
        if bar := race.bar(rows, self._heard):
            runner.relabel(bar=bar._asdict())
        await self._tell(runner.news(self._hub.clock()))
        if race.rivals:
            self._broadcast.changed()
        await asyncio.sleep(self._until_own_step() if race.beside else STEP_WITH_A_RIVAL_SECONDS)

    def _until_own_step(self) -> float:
        """Gives each turn its own moment, or a crowd's steps would hold up inputs all at once."""
        own_moment = self._turn_id * _GOLDEN_RATIO * STEP_SECONDS
        return STEP_SECONDS - (self._hub.loop.time() - own_moment) % STEP_SECONDS
