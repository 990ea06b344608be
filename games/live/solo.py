"""Which solo session a page gets. Each player has at most one unfinished in each game."""

from dataclasses import dataclass

from channels.db import database_sync_to_async

from engine import Rules
from games.live import ownership
from games.live.hub import Hub
from games.live.keeper import Keeper
from games.play.phases import Phase, Reason
from games.storage import solo_sessions


class NotTheirsError(Exception):
    pass


@dataclass(frozen=True)
class Seat:
    """One player at one game, on the page that has `lease`."""

    hub: Hub
    player_id: int
    game: str
    lease: str

    async def take_unfinished(self) -> Keeper | None:
        """For a page load."""
        find = database_sync_to_async(solo_sessions.unfinished)
        while session_id := await find(self.player_id, self.game):
            keeper = await ownership.take(self.hub, session_id, Reason.TAKEN_OVER, self.lease)
            if keeper and await self._worth_resuming(keeper):
                keeper.live.attach(Reason.PAGE_LOAD)
                return keeper
            await self._end(keeper)
        return None

    async def take_back(self) -> Keeper | None:
        """For a reconnect. None if another page has had the session since."""
        found = await database_sync_to_async(solo_sessions.leased)(self.game, self.lease)
        if found is None:
            return None
        if found.player_id != self.player_id:
            raise NotTheirsError
        if keeper := await ownership.take(self.hub, found.pk, Reason.RECONNECTED, self.lease):
            if keeper.live.phase is Phase.READY:
                # Its server died before saving that it had begun. A reconnect never starts play.
                keeper.live.phase = Phase.PAUSED
            keeper.live.attach(Reason.RECONNECTED)
        return keeper

    async def start(self, rules: Rules | None = None) -> Keeper:
        """A new session, under `rules` or else at the remembered speed."""
        while True:
            try:
                session = await self.hub.write(
                    solo_sessions.start, self.player_id, self.game, rules, self.lease
                )
            except solo_sessions.UnfinishedSessionError as other:
                await self._end(await ownership.take(self.hub, other.session_id, Reason.TAKEN_OVER))
            else:
                return ownership.keep_new(self.hub, session)

    async def _worth_resuming(self, keeper: Keeper) -> bool:
        if keeper.live.phase is Phase.OVER:
            return False
        was_set_aside = database_sync_to_async(solo_sessions.was_set_aside)
        return bool(len(keeper.live.log) or await was_set_aside(keeper.session_id))

    async def _end(self, keeper: Keeper | None) -> None:
        if keeper:
            keeper.live.end(self.hub.clock(), Reason.NEW_ROUND)
            keeper.release()
            await keeper.saved()
