"""The socket on which the host's device plays one turn."""

from contextlib import suppress
from typing import Any, cast
from uuid import UUID

from channels.db import database_sync_to_async
from django.db import Error as DatabaseError

from contests import turns
from contests.models import Turn
from contests.sockets.broadcast import Broadcast
from contests.topics import changes_topic, watching_topic
from games.live import ownership
from games.play.intents import IntentError
from games.play.phases import Phase, Reason
from games.play.states import State
from games.plumbing.relay import Message
from games.sockets.play import PlayConsumer
from games.sockets.protocol import Close, New, RefusedError


def turn_fields(turn: Turn) -> dict[str, Any]:
    return {"player": turn.entrant.name, "turn": turn.pk}


class TurnConsumer(PlayConsumer):
    close_codes = PlayConsumer.close_codes | {
        Reason.HOST: Close.TURN_CHANGED,
        Reason.HOST_MOVED: Close.NOT_YOURS,
        Reason.CONTEST_OVER: Close.CONTEST_OVER,
    }
    _broadcast: Broadcast | None = None

    async def open(self) -> None:
        # Clean-up runs backwards, so the screens' last frame shows the turn as it was let go.
        self.cleanup.callback(self._stop_broadcast)
        await super().open()

    @property
    def contest_id(self) -> UUID:
        return cast("UUID", self.arguments["contest_id"])

    async def load_page(self) -> None:
        turn = await self.hub.write(turns.due_turn, self.contest_id, self.device)
        await self._take(turn, Reason.PAGE_LOAD)

    async def reconnect(self) -> None:
        await self._take(await self._leased_turn(), Reason.RECONNECTED)

    async def start_new(self, command: New) -> None:
        raise IntentError("not_allowed", "A contest's game and speed are fixed.")

    def told(self, news: State) -> None:
        if self._broadcast:
            self._broadcast.changed()
        if news.get("phase") in {Phase.COUNTDOWN, Phase.OVER}:
            self.hub.spawn(self._touch())

    async def _leased_turn(self) -> Turn:
        return await self.hub.write(turns.leased_turn, self.contest_id, self.device, self.lease)

    async def _take(self, turn: Turn, how: Reason) -> None:
        why = Reason.TAKEN_OVER if how is Reason.PAGE_LOAD else how
        self._turn, self._code = turn, turn.contest.code
        keeper = await ownership.take(self.hub, cast("UUID", turn.session_id), why, self.lease)
        if keeper is None:
            raise RefusedError(Close.TAKEN_OVER)
        self.hold(keeper)
        if how is Reason.PAGE_LOAD and keeper.result_stored:
            # The turn ended while this page was asking for it, so the next one is due.
            self.runner.let_go(Reason.DISCONNECTED)
            await self.load_page()
            return
        self.listen(changes_topic(self._code), lambda _: self.hub.spawn(self._follow_rename()))
        # A host action may have come between choosing the turn and holding it.
        turn = await self._leased_turn()
        keeper.live.attach(how)
        self._labels = turn_fields(turn)
        await self.show(**self._labels)
        self._broadcast = Broadcast(self.hub, self.contest_id, self._frame)
        self.listen(watching_topic(self.contest_id), self._watched)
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

    async def _follow_rename(self) -> None:
        with suppress(DatabaseError):
            ours = Turn.objects.select_related("entrant")
            turn = await database_sync_to_async(
                ours.filter(session=self.runner.keeper.session_id).first
            )()
            if turn and self._broadcast and turn_fields(turn) != self._labels:
                self._labels = turn_fields(turn)
                self.runner.relabel(**self._labels)
                await self.tell(self.runner.catch_up())

    async def _touch(self) -> None:
        """Screens follow the contest last touched, so play touches it and a page load does not."""
        with suppress(DatabaseError):
            if not await self.hub.write(turns.note_play, self._turn):
                await self.close(Close.CONTEST_OVER)
        self.hub.relay.publish(changes_topic(self._code), {})
