"""Which solo session a page gets. A player has at most one unfinished for each game and mode."""

from dataclasses import dataclass
from functools import partial
from uuid import UUID

from games.live import ownership
from games.live.hub import Hub
from games.live.keeper import Keeper
from games.live.lobby import Visit
from games.models.sessions import Mode
from games.play.phases import Phase, Reason
from games.storage import solo_sessions
from games.storage.solo_rounds import SoloRound


class NotTheirsError(Exception):
    pass


@dataclass(frozen=True)
class PlayersSessions:
    """One player at one kind of round, on the page that has `lease`."""

    hub: Hub
    player_id: int
    round: SoloRound
    lease: str
    visit: Visit

    async def take_unfinished(self) -> Keeper | None:
        """For a page load."""
        find = partial(self.hub.query, solo_sessions.unfinished, self.player_id, self.round)
        while session_id := await find():
            keeper = await self._take(session_id, Reason.TAKEN_OVER, self.lease)
            if keeper and await self._worth_resuming(keeper):
                keeper.live.attach(Reason.PAGE_LOAD)
                return keeper
            await self._end(keeper)
        return None

    async def take_back(self) -> Keeper | None:
        """For a reconnect. None if another page has had the session since."""
        found = await self.hub.query(solo_sessions.leased, self.round, self.lease)
        if found is None:
            return None
        if found.player_id != self.player_id:
            raise NotTheirsError
        if keeper := await self._take(found.pk, Reason.RECONNECTED, self.lease):
            if keeper.live.phase is Phase.READY:
                # Its server died before saving that it had begun. A reconnect never starts play.
                keeper.live.phase = Phase.PAUSED
            keeper.live.attach(Reason.RECONNECTED)
        return keeper

    async def start(self) -> Keeper:
        """A new session. One that is in its way ends, unless that is a first try at this round."""
        asked = self.player_id, self.round, self.lease, self.visit.check_wanted
        while True:
            try:
                session = await self.hub.write(solo_sessions.start, *asked)
            except solo_sessions.UnfinishedSessionError as other:
                if other.session.mode == Mode.DAILY and (begun := await self.take_unfinished()):
                    return begun
                await self._end(await self._take(other.session.pk, Reason.TAKEN_OVER))
            else:
                return ownership.keep_new(self.hub, session)

    async def _take(self, session_id: UUID, why: Reason, lease: str | None = None) -> Keeper | None:
        return await ownership.take(self.hub, session_id, why, lease, self.visit)

    async def _worth_resuming(self, keeper: Keeper) -> bool:
        if keeper.live.phase is Phase.OVER:
            return False
        if len(keeper.live.log) or keeper.session.mode == Mode.DAILY:
            return True
        return await self.hub.query(solo_sessions.was_set_aside, keeper.session_id)

    async def _end(self, keeper: Keeper | None) -> None:
        if keeper:
            keeper.live.end(self.hub.clock(), Reason.NEW_ROUND)
            keeper.release()
            await keeper.saved()
