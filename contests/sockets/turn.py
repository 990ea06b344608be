"""The socket on which the host's device plays one turn."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any, cast
from uuid import UUID

from django.db import Error as DatabaseError
from django.utils import timezone

from contests.live import playing, race
from contests.live.stopping import stop_turns
from contests.live.topics import changes_topic, watching_topic
from contests.models import Turn
from contests.sockets.broadcast import Broadcast
from games.infrastructure.relay import Message
from games.infrastructure.retries import run_forever
from games.live import ownership
from games.play.intents import IntentError, Ping
from games.play.phases import Phase, Reason
from games.play.states import State
from games.sockets.play import PlayConsumer
from games.sockets.protocol import Close, Command, New, RefusedError

# How often the clock is read for the rival's sake, between the player's own moves.
RACE_STEP_SECONDS = 0.1
# A page pings every few seconds. After a gap this long, its night must not count as untouched.
CLOCK_JUMP = timedelta(hours=1)


def turn_fields(turn: Turn) -> dict[str, Any]:
    return {"player": turn.entrant.name, "turn": turn.pk}


class TurnConsumer(PlayConsumer):
    close_codes = PlayConsumer.close_codes | {
        Reason.HOST: Close.TURN_CHANGED,
        Reason.HOST_MOVED: Close.NOT_YOURS,
        Reason.CONTEST_OVER: Close.CONTEST_OVER,
    }
    _broadcast: Broadcast | None = None
    _race: race.Race | None = None

    async def open(self) -> None:
        # Clean-up runs backwards, so the screens' last frame shows the turn as it was let go.
        self.cleanup.callback(self._stop_broadcast)
        self._in_play = asyncio.Event()
        self._pinged_at = timezone.now()
        await super().open()

    @property
    def contest_id(self) -> UUID:
        return cast("UUID", self.arguments["contest_id"])

    async def load_page(self) -> None:
        turn = await self.hub.write(playing.due_turn, self.contest_id, self.device)
        await self._take(turn, Reason.PAGE_LOAD)

    async def reconnect(self) -> None:
        await self._take(await self._leased_turn(), Reason.RECONNECTED)

    async def handle(self, command: Command) -> None:
        await super().handle(command)
        if isinstance(command, Ping):
            before, self._pinged_at = self._pinged_at, timezone.now()
            if self._pinged_at - before > CLOCK_JUMP:
                self.hub.spawn(self._touch(partial(playing.keep_open, self.contest_id)))

    async def close(self, code: Close, message: str = "") -> None:
        """To its keeper, a finalist's session that has been deleted looks like one taken over."""
        if code is Close.TAKEN_OVER and self._broadcast and self._turn.contest.is_final:
            with suppress(DatabaseError):
                if not await self.hub.query(Turn.objects.filter(pk=self._turn.pk).exists):
                    code = Close.TURN_CHANGED
        await super().close(code, message)

    async def start_new(self, command: New) -> None:
        raise IntentError("not_allowed", "A contest's game and speed are fixed.")

    def told(self, news: State) -> None:
        if self._broadcast:
            self._broadcast.changed()
        if news.get("phase") == Phase.PLAYING:
            self._in_play.set()
        if news.get("phase") in {Phase.COUNTDOWN, Phase.OVER}:
            self.hub.spawn(self._touch(partial(playing.note_play, self._turn)))
        if news.get("phase") == Phase.OVER:
            # If this was a retake, the attempt that it replaces may only have been paused.
            self.hub.spawn(self._stop_other_turns())

    async def _leased_turn(self) -> Turn:
        return await self.hub.write(playing.leased_turn, self.contest_id, self.device, self.lease)

    async def _take(self, turn: Turn, how: Reason) -> None:
        why = Reason.TAKEN_OVER if how is Reason.PAGE_LOAD else how
        self._turn, self._code = turn, turn.contest.code
        session_id = cast("UUID", turn.session_id)
        keeper = await ownership.take(self.hub, session_id, why, self.lease, self.visit)
        if keeper is None and how is Reason.PAGE_LOAD:
            # Its record was damaged, and a fresh turn has taken its place.
            await self.load_page()
            return
        if keeper is None:
            raise RefusedError(Close.TAKEN_OVER)
        self.hold(keeper)
        if how is Reason.PAGE_LOAD and keeper.result_stored:
            # The turn ended while this page was asking for it, so the next one is due.
            self.runner.let_go(Reason.DISCONNECTED)
            await self.load_page()
            return
        self.listen(changes_topic(self._code), lambda _: self.hub.spawn(self._follow_host()))
        # A host action may have come between choosing the turn and holding it.
        turn = await self._leased_turn()
        keeper.live.attach(how)
        self._labels = turn_fields(turn)
        await self.show(**self._labels, lead=None)
        self._broadcast = Broadcast(self.hub, self.contest_id, self._frame)
        self.listen(watching_topic(self.contest_id), self._watched)
        self.cleanup.callback(self.hub.spawn(run_forever("Racing a rival", self._send_lead)).cancel)
        # Screens answer this by saying that they are watching.
        self.hub.relay.publish(changes_topic(self._code), {})

    def _watched(self, _message: Message) -> None:
        # This socket may stay open long after the screens have moved on to the next turn.
        if self._broadcast and not self.runner.keeper.result_stored:
            self._broadcast.watched()

    def _stop_broadcast(self) -> None:
        if self._broadcast and not self.runner.keeper.result_stored:
            self._broadcast.stop()

    def _frame(self) -> State | None:
        state = self.runner.whole_state()
        return state and state | self._labels

    async def _send_lead(self) -> None:
        """Apart from the answers to inputs, so that none of them waits for the rival."""
        await self._in_play.wait()
        live = self.runner.keeper.live
        if live.phase is not Phase.PLAYING:
            self._in_play.clear()
            return
        if self._race and self._race.rivals and self._broadcast:
            await self.tell(self.runner.catch_up())
            game = live.game
            self.runner.relabel(lead=self._race.lead(game.score, game.placed, game.time))
            await self.tell(self.runner.news(self.hub.clock()))
            self._broadcast.changed()
        await asyncio.sleep(RACE_STEP_SECONDS)

    async def _follow_host(self) -> None:
        """This turn's own arrival is announced too, which is what first loads its race."""
        with suppress(DatabaseError):
            self._race = await self.hub.read(race.load, self._turn.pk)
            ours = Turn.objects.select_related("entrant__person")
            turn = await self.hub.query(ours.filter(session=self.runner.keeper.session_id).first)
            if turn is None:
                # Its player has lost their place in a final.
                await self.close(Close.TURN_CHANGED)
            elif self._broadcast and turn_fields(turn) != self._labels:
                self._labels = turn_fields(turn)
                self.runner.relabel(**self._labels)
                await self.tell(self.runner.catch_up())

    async def _touch(self, touch: Callable[[], object]) -> None:
        """Screens follow the contest last touched, so play touches it and a page load does not."""
        with suppress(DatabaseError):
            if not await self.hub.write(touch):
                await self.close(Close.CONTEST_OVER)
        self.hub.relay.publish(changes_topic(self._code), {})

    async def _stop_other_turns(self) -> None:
        with suppress(DatabaseError):
            await stop_turns(self.hub, self._turn.contest.night)
