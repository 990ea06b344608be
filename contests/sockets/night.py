"""The socket by which the host's pages and the phones hear of changes, and on which seats cheer."""

from contests import access, codes
from contests.sockets.room import Room
from games.play.intents import IntentError, Ping
from games.sockets.guarded import GuardedConsumer
from games.sockets.protocol import PONG, Cheer, Close, Command, RefusedError


class NightConsumer(GuardedConsumer):
    async def open(self) -> None:
        code = codes.normalise(self.arguments["code"])
        # A wrong code gets the same answer as a stranger, so there is nothing to guess here.
        if not await self.hub.query(self._is_known, code):
            raise RefusedError(Close.NOT_YOURS)
        self._room = Room.of(self.hub, code)
        self._room.join(self)
        self.cleanup.callback(self._room.leave, self)

    async def handle(self, command: Command) -> None:
        if isinstance(command, Cheer):
            self._room.cheer(self.device, command.sign)
        elif isinstance(command, Ping):
            await self.send_text(PONG)
        else:
            raise IntentError("not_allowed", "This socket is for following a night, and cheering.")

    def _is_known(self, code: str) -> bool:
        night = access.night_with_code(code)
        return night is not None and access.is_known_to(night, self.device)
