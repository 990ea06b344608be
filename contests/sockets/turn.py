"""The sockets on which one turn is played: the host's, and a seat's."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast
from uuid import UUID

from django.db import Error as DatabaseError

from contests.live import playing
from contests.models import Turn
from contests.nights.state import NightState
from contests.sockets.broadcast import Broadcast
from contests.sockets.chase import ChaseFeed
from contests.sockets.following import follow_night
from contests.topics import changes_topic, watching_topic
from games.infrastructure.relay import Message
from games.infrastructure.retries import run_forever, until_done
from games.live import ownership
from games.play.intents import IntentError, Resume
from games.play.phases import Phase, Reason
from games.play.states import State
from games.sockets.play import PlayConsumer
from games.sockets.protocol import Close, Command, New, RefusedError


def turn_fields(turn: Turn) -> dict[str, Any]:
    fields = {"player": turn.entrant.name, "turn": turn.pk, "warm_up": turn.is_unranked}
    return fields | ({"boost": float(turn.boost or 1)} if turn.contest.party else {})


class TurnConsumer(PlayConsumer):
    close_codes = PlayConsumer.close_codes | {
        Reason.HOST: Close.TURN_CHANGED,
        Reason.HOST_MOVED: Close.NOT_YOURS,
        Reason.SEAT_REMOVED: Close.NOT_YOURS,
        Reason.CONTEST_OVER: Close.CONTEST_OVER,
    }
    is_seat = False
    _ready = _is_starting_jointly = False
    _broadcast: Broadcast | None = None

    async def open(self) -> None:
        # Clean-up runs backwards, so the screens' last frame shows the turn as it was let go.
        self.cleanup.callback(self._stop_broadcast)
        self.contest_id = await self.find_contest()
        await super().open()

    async def find_contest(self) -> UUID:
        return cast("UUID", self.arguments["contest_id"])

    async def load_page(self) -> None:
        asked = self.contest_id, self.device, self.query("turn")
        turn = await self.hub.write(playing.due_turn, *asked, seat=self.is_seat)
        await self._take(turn, Reason.PAGE_LOAD)

    async def reconnect(self) -> None:
        await self._take(await self._with_lease(playing.leased_turn), Reason.RECONNECTED)

    async def handle(self, command: Command) -> None:
        if isinstance(command, Resume) and self._awaits_joint_start and await self._say_ready():
            return
        await super().handle(command)

    async def close(self, code: Close, message: str = "") -> None:
        # To the owned session, a finalist's deleted session looks like one that was taken over.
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
                self._chase.play_began()
        # A joint start has been noted for the whole group.
        if news.get("phase") == Phase.COUNTDOWN and not self._is_starting_jointly:
            self.hub.spawn(self._note_play())

    async def _with_lease(self, find: Callable[..., Turn]) -> Turn:
        asked = self.contest_id, self.device, self.lease
        return await self.hub.write(find, *asked, seat=self.is_seat)

    async def _take(self, turn: Turn, how: Reason) -> None:
        why = Reason.TAKEN_OVER if how is Reason.PAGE_LOAD else how
        self._turn, code = turn, turn.contest.code
        session_id = cast("UUID", turn.session_id)
        owned = await ownership.take(self.hub, session_id, why, self.lease, self.arrival)
        if owned is None and how is Reason.PAGE_LOAD:
            # Its record was damaged, and a fresh turn has taken its place.
            await self.load_page()
            return
        if owned is None:
            raise RefusedError(Close.TAKEN_OVER)
        self.hold(owned)
        self._epoch, self._started = owned.session.epoch, turn.joint_start is not None
        if how is Reason.PAGE_LOAD and owned.result_stored:
            # The turn ended while this page was asking for it, so the next one is due.
            self.runner.let_go(Reason.DISCONNECTED)
            await self.load_page()
            return
        # A host action may have come between choosing the turn and holding it.
        turn = await self._with_lease(playing.held_turn)
        owned.live.attach(how)
        self._labels = turn_fields(turn)
        await self.show(**self._labels, banked=0, chase=None, ready=False)
        self._broadcast = Broadcast(self.hub, self.contest_id, self._frame)
        self._chase = ChaseFeed(self.hub, self.runner, self.tell, self._broadcast, turn)
        self.listen(self._chase.topic, self._chase.hear)
        self.listen(watching_topic(self.contest_id), self._watched)
        self.cleanup.callback(self.hub.spawn(run_forever("Racing", self._chase.step)).cancel)
        follow_night(self.hub, code, self.cleanup, self._follow_change)
        # Screens answer this by saying that they are watching.
        self.hub.relay.publish(changes_topic(code), {})

    @property
    def _awaits_joint_start(self) -> bool:
        turn, phase = self._turn, self.runner.owned.live.phase
        return turn.terms.together and not self._started and phase is Phase.READY

    async def _say_ready(self) -> bool:
        """Records that the player is ready. False if there is no joint start to wait for."""
        waits = await self.hub.write(playing.note_ready, self._turn, self._epoch)
        if waits and not self._started:
            self._set_ready(ready=True)
            await self.tell(self.runner.catch_up())
        return waits

    def _set_ready(self, *, ready: bool) -> None:
        self._ready = ready
        self.runner.relabel(ready=ready)

    async def _start(self) -> None:
        """Begins the joint start's countdown, once only: whoever cancels it is not restarted."""
        if self._awaits_joint_start and not self.closed:
            self._started, now = True, self.hub.clock()
            self._set_ready(ready=False)
            self.runner.obey(Resume(), now)
            self._is_starting_jointly = self.is_seat
            await self.tell(self.runner.news(now))
            self._is_starting_jointly = False

    def _watched(self, message: Message) -> None:
        # This socket may stay open long after the screens have moved on to the next turn.
        if self._broadcast and not self.runner.owned.result_stored:
            self._broadcast.watched(message["server"])

    def _stop_broadcast(self) -> None:
        if self._broadcast and not self.runner.owned.result_stored:
            self._broadcast.stop()

    def _frame(self) -> State | None:
        state = self.runner.whole_state()
        return state and state | self._labels | {"ready": self._ready and not self.closed}

    async def _follow_change(self, state: NightState | None) -> None:
        if state and state.night.focus_id != self.contest_id:
            await self.hub.query(state.scoreboard_of, self.contest_id)
        scoreboard = state and state.scoreboard_of(self.contest_id)
        if not (scoreboard and self._turn in scoreboard.all_turns):
            # Its player has lost their place in a final, or else the whole night has gone.
            self.close_soon(Close.TURN_CHANGED if scoreboard else Close.CONTEST_OVER)
            return
        turn = scoreboard.all_turns[scoreboard.all_turns.index(self._turn)]
        if turn.joint_start:
            await self._start()
        elif self._ready and turn not in scoreboard.schedule.gathering:
            # Those whom it was waiting for have gone, so Ready now starts it like any other.
            self._set_ready(ready=False)
            await self.tell(self.runner.catch_up())
        if turn_fields(turn) != self._labels:
            self._labels = turn_fields(turn)
            self.runner.relabel(**self._labels)
            await self.tell(self.runner.catch_up())
        await self._chase.find_rivals(scoreboard, turn)

    async def _note_play(self) -> None:
        try:
            await until_done("Noting a turn", lambda: self.hub.write(playing.note_play, self._turn))
        except RefusedError as refusal:
            await self.close(refusal.code)


class SeatTurnConsumer(TurnConsumer):
    is_seat = True

    async def find_contest(self) -> UUID:
        return await self.hub.query(playing.contest_to_play, self.arguments["code"], self.device)
