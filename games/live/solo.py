"""Which solo session a page gets. A player has at most one unfinished for each game and mode."""

from dataclasses import dataclass
from functools import partial
from uuid import UUID

from games.live import ownership
from games.live.admission import Arrival
from games.live.hub import Hub
from games.live.owned_session import OwnedSession
from games.models.sessions import Mode
from games.play.phases import Phase, Reason
from games.storage import solo_sessions
from games.storage.solo_rounds import SoloRound


class NotTheirsError(Exception):
    pass


@dataclass(frozen=True)
class PlayersSessions:
    """Opens a player's sessions of one kind of round, for the page that has `lease`."""

    hub: Hub
    player_id: int
    round: SoloRound
    lease: str
    arrival: Arrival

    async def take_unfinished(self) -> OwnedSession | None:
        """Takes over the player's unfinished session for a page load. None if none is worth it."""
        find = partial(self.hub.query, solo_sessions.unfinished, self.player_id, self.round)
        while session_id := await find():
            owned = await self._take(session_id, Reason.TAKEN_OVER, self.lease)
            if owned and await self._worth_resuming(owned):
                owned.live.attach(Reason.PAGE_LOAD)
                return owned
            await self._end(owned)
        return None

    async def take_back(self) -> OwnedSession | None:
        """Takes this page's session back after a reconnect. None if another page has had it."""
        found = await self.hub.query(solo_sessions.leased, self.round, self.lease)
        if found is None:
            return None
        if found.player_id != self.player_id:
            raise NotTheirsError
        if owned := await self._take(found.pk, Reason.RECONNECTED, self.lease):
            if owned.live.phase is Phase.READY:
                # Its server died before saving that it had begun. A reconnect never starts play.
                owned.live.phase = Phase.PAUSED
            owned.live.attach(Reason.RECONNECTED)
        return owned

    async def start(self) -> OwnedSession:
        """Starts a new session, first ending any unfinished one that is in its way.

        An unfinished first try at this day's round is resumed instead.
        """
        asked = self.player_id, self.round, self.lease, self.arrival.check_wanted
        while True:
            try:
                session = await self.hub.write(solo_sessions.start, *asked)
            except solo_sessions.UnfinishedSessionError as other:
                if other.session.mode == Mode.DAILY and (begun := await self.take_unfinished()):
                    return begun
                await self._end(await self._take(other.session.pk, Reason.TAKEN_OVER))
            else:
                return ownership.own_new(self.hub, session)

    async def _take(
        self, session_id: UUID, why: Reason, lease: str | None = None
    ) -> OwnedSession | None:
        return await ownership.take(self.hub, session_id, why, lease, self.arrival)

    async def _worth_resuming(self, owned: OwnedSession) -> bool:
        if owned.live.phase is Phase.OVER:
            return False
        if len(owned.live.log) or owned.session.mode == Mode.DAILY:
            return True
        return await self.hub.query(solo_sessions.was_set_aside, owned.session_id)

    async def _end(self, owned: OwnedSession | None) -> None:
        if owned:
            owned.live.end(self.hub.clock(), Reason.NEW_ROUND)
            owned.release()
            await owned.saved()
