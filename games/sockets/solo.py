"""The sockets for a player's own sessions: the game, practice, today's round and Beat this."""

from typing import Any

from django.contrib.auth.models import AnonymousUser

from engine import RulesError, rules_for
from games.accounts import watch
from games.accounts.revocation import account_topic, browser_topic, guest_topic
from games.catalog import CATALOG
from games.challenges import CARDS
from games.live.bests import bests_topic
from games.live.owned_session import OwnedSession
from games.live.solo import NotTheirsError, PlayersSessions
from games.models import DailyRound, GameSession, PersonalBest, Player, User
from games.models.sessions import Mode
from games.play.intents import IntentError
from games.play.phases import Phase, Reason
from games.review import days, sharing
from games.sockets.play import PlayConsumer
from games.sockets.protocol import Close, New, RefusedError
from games.storage.solo_rounds import Daily, Duel, Plain, Practice, SoloRound
from games.web import limits, sign_ins


def _refuse_a_speed(command: New) -> None:
    if command != New(None, None):
        raise IntentError("bad_field", "This round's speed is fixed.")


class SoloConsumer(PlayConsumer):
    round: SoloRound

    @property
    def is_newcomer(self) -> bool:
        return self.query("lease") is None

    async def find_round(self) -> SoloRound:
        """The round that the socket's URL asks for. Raises RefusedError if it is not available."""
        raise NotImplementedError

    async def next_round(self, command: New) -> SoloRound:
        _refuse_a_speed(command)
        return await self.find_round()

    async def labels(self, session: GameSession) -> dict[str, Any]:
        """Further fields for the session's states."""
        return {"best": None}

    async def open(self) -> None:
        key = sign_ins.key_in(self.scope["cookies"])
        # It may create a guest, and a second thread that wrote would only wait for the lock.
        user, self.player = await self.hub.write(self._identify, key)
        topics = [guest_topic(self.device)]
        if isinstance(user, User):
            topics = [account_topic(user.pk), browser_topic(key)]
            self.cleanup.enter_context(watch.watching(watch.SignIn(key, user.pk, user.password)))
        for topic in topics:
            self.listen(topic, lambda _: self.close_soon(Close.NOT_YOURS))
        self.round = await self.find_round()
        await super().open()

    @property
    def sessions(self) -> PlayersSessions:
        return PlayersSessions(self.hub, self.player.pk, self.round, self.lease, self.arrival)

    async def load_page(self) -> None:
        if owned := await self.sessions.take_unfinished():
            await self._attach(owned)
        else:
            self._spend_new_session()
            await self._start()

    async def reconnect(self) -> None:
        try:
            owned = await self.sessions.take_back()
        except NotTheirsError:
            raise RefusedError(Close.NOT_YOURS) from None
        if owned is None:
            raise RefusedError(Close.TAKEN_OVER)
        await self._attach(owned)

    async def start_new(self, command: New) -> None:
        self.round = await self.next_round(command)
        self._spend_new_session()
        async with self.busy:
            if self.closed:
                return
            # The page is still owed the last result, unless it has had it already.
            await self.runner.store_result()
            await self.tell(self.runner.catch_up())
            await self.runner.abandon(Reason.NEW_ROUND)
            await self._start()

    def _identify(self, key: str) -> tuple[User | AnonymousUser, Player]:
        user = sign_ins.user_with(key)
        return user, Player.objects.find_or_create(user, self.device)

    def _spend_new_session(self) -> None:
        if not limits.NEW_SESSIONS.spend(self.address):
            raise RefusedError(Close.LIMIT, limits.NEW_SESSIONS.refusal)

    async def _start(self) -> None:
        try:
            owned = await self.sessions.start()
        except Player.DoesNotExist:
            raise RefusedError(Close.NOT_YOURS) from None
        await self._attach(owned)

    async def _attach(self, owned: OwnedSession) -> None:
        self.hold(owned)
        self._session = owned.session
        labels = await self.labels(owned.session)
        if owned.live.phase is Phase.READY:
            owned.live.start(self.hub.clock())
        await self.show(**labels)


class PlainConsumer(SoloConsumer):
    async def open(self) -> None:
        await super().open()
        self.listen(bests_topic(self.player.pk), lambda _: self.hub.spawn(self._follow_best()))

    async def find_round(self) -> SoloRound:
        if self.arguments["game"] not in CATALOG:
            raise RefusedError(Close.NOT_YOURS)
        return Plain(self.arguments["game"])

    async def next_round(self, command: New) -> SoloRound:
        current = self.runner.owned.live.game.rules
        try:
            rules = rules_for(
                current.game,
                current.speed if command.speed is None else command.speed,
                current.steady if command.steady is None else command.steady,
            )
        except RulesError as error:
            raise IntentError("bad_field", f"{error}.") from None
        return Plain(current.game, rules)

    async def labels(self, session: GameSession) -> dict[str, Any]:
        return {"best": await self.hub.query(PersonalBest.objects.score_to_beat, session)}

    async def _follow_best(self) -> None:
        session = self._session
        labels = await self.labels(session)
        if session is self._session:
            self.runner.relabel(**labels)
            await self.tell(self.runner.catch_up())


class PracticeConsumer(SoloConsumer):
    async def find_round(self) -> SoloRound:
        practice = Practice(**self.arguments)
        if practice.game not in CATALOG or practice.challenge not in CARDS:
            raise RefusedError(Close.NOT_YOURS)
        return practice


class TodayConsumer(SoloConsumer):
    async def find_round(self) -> SoloRound:
        daily = await self.hub.write(days.round_to_play, self.player, self.query("lease"))
        return self._if_expected(Daily(daily))

    async def next_round(self, command: New) -> SoloRound:
        _refuse_a_speed(command)
        return self._if_expected(Daily(await self.hub.write(DailyRound.objects.today)))

    async def labels(self, session: GameSession) -> dict[str, Any]:
        return {"best": None, "counts": session.mode == Mode.DAILY, "day": str(session.daily_id)}

    def _if_expected(self, found: Daily) -> Daily:
        """Returns `found`, unless the page was made for another day's round: then it is refused."""
        if self.query("day") not in {None, str(found.daily)}:
            raise RefusedError(Close.TURN_CHANGED)
        return found


class DuelConsumer(SoloConsumer):
    async def find_round(self) -> SoloRound:
        rival = await self.hub.query(sharing.rival_for, self.arguments["ticket"], self.player)
        if rival is None:
            raise RefusedError(Close.TURN_CHANGED)
        return Duel(rival)
