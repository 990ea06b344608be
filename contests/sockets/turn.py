"""The socket on which the host's device plays one turn."""

from contextlib import suppress
from typing import Any, cast
from uuid import UUID

from channels.db import database_sync_to_async
from django.db import Error as DatabaseError

from contests import turns
from contests.models import Contest, Turn
from contests.sockets.broadcast import Broadcast
from contests.topics import changes_topic, watching_topic
from games.live import ownership
from games.play.phases import Phase, Reason
from games.play.states import full_state
from games.plumbing.relay import Message
from games.sockets.play import PlayConsumer
from games.sockets.protocol import Close, MessageError, New, RefusedError

_CLOSE_CODES = {
    Reason.HOST: Close.TURN_CHANGED,
    Reason.HOST_MOVED: Close.NOT_YOURS,
    Reason.CONTEST_OVER: Close.CONTEST_OVER,
}


def turn_fields(turn: Turn) -> dict[str, Any]:
    return {"player": turn.entrant.name, "turn": turn.pk}


class TurnConsumer(PlayConsumer):
    _broadcast: Broadcast | None = None
    _last_frame: Message

    @property
    def contest_id(self) -> UUID:
        return cast("UUID", self.arguments["contest_id"])

    async def load_page(self) -> None:
        turn = await self.hub.write(turns.due_turn, self.contest_id, self.device)
        await self._take(turn, Reason.PAGE_LOAD)

    async def reconnect(self) -> None:
        await self._take(await self._leased_turn(), Reason.RECONNECTED)

    async def start_new(self, command: New) -> None:
        raise MessageError("not_allowed", "A contest's game and speed are fixed.")

    def close_code_for(self, displaced_by: Reason) -> Close:
        return _CLOSE_CODES.get(displaced_by, Close.TAKEN_OVER)

    def told(self, news: dict[str, Any]) -> None:
        if self._broadcast:
            self._broadcast.changed()
        if news.get("phase") in {Phase.COUNTDOWN, Phase.OVER}:
            self.hub.spawn(self._touch())

    def leave(self, code: Close | None) -> None:
        super().leave(code)
        if self._broadcast and not self.keeper.result_stored:
            self._broadcast.stop()

    async def _leased_turn(self) -> Turn:
        return await self.hub.write(turns.leased_turn, self.contest_id, self.device, self.lease)

    async def _take(self, turn: Turn, how: Reason) -> None:
        why = Reason.TAKEN_OVER if how is Reason.PAGE_LOAD else how
        self._code = turn.contest.code
        keeper = await ownership.take(self.hub, cast("UUID", turn.session_id), why, self.lease)
        if keeper is None:
            raise RefusedError(Close.TAKEN_OVER)
        self.hold(keeper)
        if how is Reason.PAGE_LOAD and keeper.result_stored:
            # The turn ended while this page was asking for it, so the next one is due.
            self.detach(Reason.DISCONNECTED)
            await self.load_page()
            return
        self.listen(changes_topic(self._code), lambda _: self.hub.spawn(self._follow_rename()))
        # A host action may have come between choosing the turn and holding it.
        turn = await self._leased_turn()
        keeper.live.attach(how)
        await self.show(**turn_fields(turn))
        self._broadcast = Broadcast(self.hub, self.contest_id, self._frame)
        self._last_frame = self._frame()
        self.listen(watching_topic(self.contest_id), self._watched)
        # Screens answer this by saying that they are watching.
        self.hub.relay.publish(changes_topic(self._code), {})

    def _watched(self, _message: Message) -> None:
        # This socket may stay open long after the screens have moved on to the next turn.
        if self._broadcast and not self.keeper.result_stored:
            self._broadcast.watched()

    def _frame(self) -> Message:
        keeper = self.keeper
        # A screen, like the tablet, sees no result before the database has it.
        if keeper.live.phase is not Phase.OVER or keeper.result_stored:
            self._last_frame = full_state(keeper.session.pk, keeper.live, self.hub.clock())
            self._last_frame |= {name: self.feed.extras[name] for name in ("player", "turn")}
        return self._last_frame

    async def _follow_rename(self) -> None:
        with suppress(DatabaseError):
            ours = Turn.objects.select_related("entrant").filter(session=self.keeper.session)
            turn = await database_sync_to_async(ours.first)()
            if turn and self._broadcast and turn.entrant.name != self.feed.extras["player"]:
                self.feed.extras = self.feed.extras | turn_fields(turn)
                await self.publish(self.hub.clock())

    async def _touch(self) -> None:
        """Screens follow the contest last touched, so play touches it and a page load does not."""
        with suppress(DatabaseError):
            if not await self.hub.write(Contest.objects.filter(pk=self.contest_id).touch):
                await self.close(Close.CONTEST_OVER)
        self.hub.relay.publish(changes_topic(self._code), {})
