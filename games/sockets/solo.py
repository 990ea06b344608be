"""The socket for a player's own session."""

from typing import Any
from uuid import UUID

from channels.auth import get_user
from channels.db import database_sync_to_async
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore

from engine import Rules, RulesError, rules_for
from engine.rules import VARIANTS
from games.accounts.revocation import account_topic, browser_topic
from games.live import ownership
from games.live.keeper import Keeper
from games.models import PersonalBest, Player
from games.play.phases import Phase, Reason
from games.sockets.play import PlayConsumer
from games.sockets.protocol import Close, MessageError, New, RefusedError
from games.storage import solo_sessions
from games.web import limits


class SoloConsumer(PlayConsumer):
    async def open(self) -> None:
        self.game: str = self.arguments["game"]
        if self.game not in VARIANTS:
            raise RefusedError(Close.NOT_YOURS)
        self._session_key: str = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")
        self.player = await self._identify()
        if self.player.user_id:
            for topic in [account_topic(self.player.user_id), browser_topic(self._session_key)]:
                self.listen(topic, lambda _: self.close_soon(Close.NOT_YOURS))
        await super().open()

    async def load_page(self) -> None:
        while session_id := await self._unfinished():
            keeper = await ownership.take(self.hub, session_id, Reason.TAKEN_OVER, self.lease)
            if keeper is None:
                continue
            if len(keeper.live.log) and keeper.live.phase is not Phase.OVER:
                keeper.live.attach(Reason.PAGE_LOAD)
                await self._attach(keeper)
                return
            await self._end(keeper)
        self._spend_new_session()
        await self._start(None)

    async def reconnect(self) -> None:
        found = await database_sync_to_async(solo_sessions.leased)(self.game, self.lease)
        if found and found.player_id != self.player.pk:
            raise RefusedError(Close.NOT_YOURS)
        keeper = found and await ownership.take(self.hub, found.pk, Reason.RECONNECTED, self.lease)
        if not keeper:
            raise RefusedError(Close.TAKEN_OVER)
        if keeper.live.phase is Phase.READY:
            # Its server died before saving that it had begun. A reconnect never starts play.
            keeper.live.phase = Phase.PAUSED
        keeper.live.attach(Reason.RECONNECTED)
        await self._attach(keeper)

    async def start_new(self, command: New) -> None:
        current = self.keeper.live.game.rules
        try:
            rules = rules_for(
                self.game,
                current.speed if command.speed is None else command.speed,
                current.steady if command.steady is None else command.steady,
            )
        except RulesError as error:
            raise MessageError("bad_field", f"{error}.") from None
        self._spend_new_session()
        async with self.busy:
            if self.closed:
                return
            if self.keeper.live.phase is Phase.OVER:
                # The page is still owed this result, unless it has had it already.
                self.keeper.changed()
                await self.keeper.saved()
                await self.publish(self.heard_at)
            self.keeper.live.end(self.heard_at, Reason.NEW_ROUND)
            self.detach(Reason.NEW_ROUND)
            await self.keeper.saved()
            await self._start(rules)

    def told(self, news: dict[str, Any]) -> None:
        if self.player.user_id and news.get("phase") == Phase.PLAYING:
            self.hub.spawn(self._check_still_signed_in())

    async def _check_still_signed_in(self) -> None:
        """Word from a command or another server needs Redis to get here, and may not have."""
        if await self._identify() != self.player:
            await self.close(Close.NOT_YOURS)

    async def _identify(self) -> Player:
        user: Any = await get_user({"session": SessionStore(self._session_key)})  # type: ignore[typeddict-item]
        player: Player = await database_sync_to_async(Player.objects.find_or_create)(
            user, self.device
        )
        return player

    def _spend_new_session(self) -> None:
        if not limits.NEW_SESSIONS.spend(self.address):
            raise RefusedError(Close.LIMIT, limits.NEW_SESSIONS.refusal)

    async def _unfinished(self) -> UUID | None:
        found: UUID | None = await database_sync_to_async(solo_sessions.unfinished)(
            self.player.pk, self.game
        )
        return found

    async def _start(self, rules: Rules | None) -> None:
        while True:
            try:
                session = await self.hub.write(
                    solo_sessions.start, self.player.pk, self.game, rules, self.lease
                )
            except solo_sessions.UnfinishedSessionError as other:
                if keeper := await ownership.take(self.hub, other.session_id, Reason.TAKEN_OVER):
                    await self._end(keeper)
            except Player.DoesNotExist:
                raise RefusedError(Close.NOT_YOURS) from None
            else:
                await self._attach(ownership.keep_new(self.hub, session))
                return

    async def _end(self, keeper: Keeper) -> None:
        keeper.live.end(self.hub.clock(), Reason.NEW_ROUND)
        keeper.release()
        await keeper.saved()

    async def _attach(self, keeper: Keeper) -> None:
        self.hold(keeper)
        best = await database_sync_to_async(PersonalBest.objects.score_of)(
            self.player.pk, keeper.live.game.rules
        )
        if keeper.live.phase is Phase.READY:
            keeper.live.start(self.hub.clock())
        await self.show(best=best)
