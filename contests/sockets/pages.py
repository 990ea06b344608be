"""The sockets on which open pages hear of a new version, and on which seats cheer."""

import asyncio
from contextlib import ExitStack
from typing import ClassVar

from contests import access, codes, topics
from contests.clubs import next_night
from contests.models import Club, Person
from contests.nights.state import NightState
from contests.people.badges import badge_classes
from contests.seats.phone_view import phone_view
from contests.sockets.following import follow_night
from games.infrastructure.compact_json import encode
from games.infrastructure.retries import run_forever
from games.live.hub import Hub
from games.play.intents import IntentError, Ping
from games.sockets.guarded import GuardedConsumer
from games.sockets.protocol import PONG, Cheer, Close, Command, RefusedError
from games.web import limits

CHEER_EVERY_MS = 1000
# Changes come in bursts, such as eight players pressing Ready, and one fetch serves them all.
_REST_SECONDS = 0.1


class PageConsumer(GuardedConsumer):
    # A screen in a frame gets no cookie.
    needs_device = False
    _told: tuple[str, object] | None = None

    async def handle(self, command: Command) -> None:
        if not isinstance(command, Ping):
            raise IntentError("not_allowed", "This socket is for following a night, and cheering.")
        await self.send_text(PONG)

    async def tell(self, version: str, view: object) -> None:
        """Sends the page a new version. A page that shows the `same_as` one need not fetch."""
        before, self._told = self._told, (version, view)
        if before != self._told:
            same_as = before[0] if before and before[1] == view else None
            await self.send_text(
                encode({"type": "version", "version": version, "same_as": same_as})
            )


class NightConsumer(PageConsumer):
    """The socket on which a page follows a night, and a seat cheers.

    It stays open for an unknown code, since its night may be about to be restored.
    """

    async def open(self) -> None:
        code = codes.normalise(self.arguments["code"])
        try:
            await self.hub.query(
                access.watched_night, limits.CodeGuesser(self.address, self.device), code
            )
        except access.TooManyGuessesError as refusal:
            raise RefusedError(Close.LIMIT, str(refusal)) from None
        self._room = Room.all.get((self.hub, code)) or Room(self.hub, code)
        self._room.join(self)
        self.cleanup.callback(self._room.leave, self)

    async def handle(self, command: Command) -> None:
        if isinstance(command, Cheer):
            self._room.cheer(self.device, command.sign)
        else:
            await super().handle(command)

    def view_of(self, state: NightState) -> object:
        """A value that changes whenever this socket's page needs fetching again."""
        match self.query("as"):
            case "phone":
                return state.night.status, phone_view(state, self.device)
            case "newcomer":
                return state.night.status, state.night.joining, state.guest_list
            case "reader":
                return state.night.status, state.results.summary, self.device in state.seated
            case _:
                return state.version


class ClubConsumer(PageConsumer):
    """The socket of a television on a club's link, which shows one night after another."""

    async def open(self) -> None:
        looking = run_forever("Following a club", self._look, rest=topics.HEARTBEAT_SECONDS)
        self.cleanup.callback(self.hub.spawn(looking).cancel)

    async def _look(self) -> None:
        def read() -> str:
            club = Club.objects.filter(link=self.arguments["link"]).first()
            return next_night.screen_version(next_night.on_show(club)) if club else ""

        version = await self.hub.read(read)
        await self.tell(version, version)


class Room:
    """The pages on this server that follow one night."""

    all: ClassVar[dict[tuple[Hub, str], "Room"]] = {}

    def __init__(self, hub: Hub, code: str) -> None:
        self._hub, self._code = hub, code
        self._sockets: set[NightConsumer] = set()
        self._seated: dict[str, Person] = {}
        self._next_cheer_at: dict[str, int] = {}
        self._cleanup = ExitStack()
        self._read_again = follow_night(hub, code, self._cleanup, self._refresh)
        self.all[hub, code] = self

    def join(self, socket: NightConsumer) -> None:
        self._sockets.add(socket)
        self._read_again()

    def leave(self, socket: NightConsumer) -> None:
        self._sockets.remove(socket)
        if not self._sockets:
            del self.all[self._hub, self._code]
            self._cleanup.close()

    def cheer(self, device: str, sign: str) -> None:
        """Sends a cheer to the screens. It is dropped if too soon, or if the device has no seat."""
        now, person = self._hub.clock(), self._seated.get(device)
        if person and now >= self._next_cheer_at.get(device, now):
            self._next_cheer_at[device] = now + CHEER_EVERY_MS
            who = {"name": person.name, "badge": badge_classes(person.worn_badge)}
            cheer = {"type": "cheer", "sign": sign, **who}
            self._hub.relay.publish(topics.cheers_topic(self._code), cheer)

    async def _refresh(self, state: NightState | None) -> None:
        sockets = list(self._sockets)

        def read() -> list[object]:
            self._seated = state.seated if state else {}
            return [state and socket.view_of(state) for socket in sockets]

        for socket, view in zip(sockets, await self._hub.read(read), strict=True):
            await socket.tell(state.version if state else "", view)
        await asyncio.sleep(_REST_SECONDS)
