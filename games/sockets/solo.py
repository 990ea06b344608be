"""The socket for a player's own session."""

from django.contrib.auth.models import AnonymousUser

from engine import Rules, RulesError, rules_for
from games.accounts import watch
from games.accounts.revocation import account_topic, browser_topic, guest_topic
from games.catalog import CATALOG
from games.live.bests import bests_topic
from games.live.keeper import Keeper
from games.live.solo import NotTheirsError, PlayersSessions
from games.models import PersonalBest, Player, User
from games.play.intents import IntentError
from games.play.phases import Phase, Reason
from games.sockets.play import PlayConsumer
from games.sockets.protocol import Close, New, RefusedError
from games.web import limits, sign_ins


class SoloConsumer(PlayConsumer):
    @property
    def is_newcomer(self) -> bool:
        return self.query("lease") is None

    async def open(self) -> None:
        self.game: str = self.arguments["game"]
        if self.game not in CATALOG:
            raise RefusedError(Close.NOT_YOURS)
        key = sign_ins.key_in(self.scope["cookies"])
        # It may create a guest, and a second thread that wrote would only wait for the lock.
        user, self.player = await self.hub.write(self._identify, key)
        topics = [guest_topic(self.device)]
        if isinstance(user, User):
            topics = [account_topic(user.pk), browser_topic(key)]
            self.cleanup.enter_context(watch.watching(watch.SignIn(key, user.pk, user.password)))
        for topic in topics:
            self.listen(topic, lambda _: self.close_soon(Close.NOT_YOURS))
        await super().open()
        self.listen(bests_topic(self.player.pk), lambda _: self.hub.spawn(self._follow_best()))

    @property
    def sessions(self) -> PlayersSessions:
        return PlayersSessions(self.hub, self.player.pk, self.game, self.lease, self.visit)

    async def load_page(self) -> None:
        if keeper := await self.sessions.take_unfinished():
            await self._attach(keeper)
        else:
            self._spend_new_session()
            await self._start(None)

    async def reconnect(self) -> None:
        try:
            keeper = await self.sessions.take_back()
        except NotTheirsError:
            raise RefusedError(Close.NOT_YOURS) from None
        if keeper is None:
            raise RefusedError(Close.TAKEN_OVER)
        await self._attach(keeper)

    async def start_new(self, command: New) -> None:
        current = self.runner.keeper.live.game.rules
        try:
            rules = rules_for(
                self.game,
                current.speed if command.speed is None else command.speed,
                current.steady if command.steady is None else command.steady,
            )
        except RulesError as error:
            raise IntentError("bad_field", f"{error}.") from None
        self._spend_new_session()
        async with self.busy:
            if self.closed:
                return
            # The page is still owed the last result, unless it has had it already.
            await self.runner.store_result()
            await self.tell(self.runner.catch_up())
            await self.runner.abandon(Reason.NEW_ROUND)
            await self._start(rules)

    async def _follow_best(self) -> None:
        session = self._session
        best = await self.hub.query(PersonalBest.objects.score_to_beat, session)
        if session is self._session:
            self.runner.relabel(best=best)
            await self.tell(self.runner.catch_up())

    def _identify(self, key: str) -> tuple[User | AnonymousUser, Player]:
        user = sign_ins.user_with(key)
        return user, Player.objects.find_or_create(user, self.device)

    def _spend_new_session(self) -> None:
        if not limits.NEW_SESSIONS.spend(self.address):
            raise RefusedError(Close.LIMIT, limits.NEW_SESSIONS.refusal)

    async def _start(self, rules: Rules | None) -> None:
        try:
            keeper = await self.sessions.start(rules)
        except Player.DoesNotExist:
            raise RefusedError(Close.NOT_YOURS) from None
        await self._attach(keeper)

    async def _attach(self, keeper: Keeper) -> None:
        self.hold(keeper)
        self._session = keeper.session
        best = await self.hub.query(PersonalBest.objects.score_to_beat, keeper.session)
        if keeper.live.phase is Phase.READY:
            keeper.live.start(self.hub.clock())
        await self.show(best=best)
