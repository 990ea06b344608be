"""The read-only socket of a ranking screen."""

import asyncio

from django.utils.translation import gettext as _

from contests import codes
from contests.models import Night
from contests.sockets import screen_view
from contests.sockets.audience import Audience
from games.infrastructure.compact_json import encode
from games.play.intents import IntentError, Ping
from games.sockets.guarded import GuardedConsumer
from games.sockets.protocol import PONG, Close, Command, RefusedError
from games.web import limits

# Daphne buffers without end for a peer that has stopped reading, so a silent one has to go.
SILENT_SECONDS = 90
CHECK_EVERY_SECONDS = 3


class ScreenConsumer(GuardedConsumer):
    # Casting tools and dashboards show it in a frame, to which a browser sends no cookie.
    needs_device = False
    _next_check: asyncio.TimerHandle | None = None
    _silent_checks = 0

    async def open(self) -> None:
        code = codes.normalise(self.arguments["code"])
        guesser = limits.CodeGuesser(self.address, self.device)
        if cause := guesser.refusal:
            raise RefusedError(Close.LIMIT, cause)
        # The reader may have long logs ahead of this, and players must not wait behind those.
        self.arrival.make_way()
        current = await self.hub.read(screen_view.load, code, self.language)
        if current is None:
            guesser.note_wrong()
            closed = await self.hub.query(Night.objects.filter(code=code).exists)
            raise RefusedError(Close.CONTEST_OVER if closed else Close.NOT_YOURS)
        if current.has_ended:
            await self.send_text(encode(current.standings))
            raise RefusedError(Close.CONTEST_OVER)
        if Audience.size_in_all_languages(self.hub, code) >= limits.SCREENS_PER_NIGHT:
            cause = _("This night has its limit of %(limit)d screens.")
            raise RefusedError(Close.LIMIT, cause % {"limit": limits.SCREENS_PER_NIGHT})
        audience = Audience.of(self.hub, code, self.language)
        self.cleanup.callback(audience.leave, self)
        self.check_for_silence()
        self.cleanup.callback(self._stop_checking)
        await audience.join(self, current)

    async def handle(self, command: Command) -> None:
        self._silent_checks = 0
        if not isinstance(command, Ping):
            raise IntentError("not_allowed", "A ranking screen can only watch.")
        await self.send_text(PONG)

    def _stop_checking(self) -> None:
        if self._next_check:
            self._next_check.cancel()

    def check_for_silence(self) -> None:
        """Closes the socket if the screen has been silent too long, or schedules the next check.

        It counts checks and not time, which also passes while the host's laptop sleeps.
        """
        self._stop_checking()
        self._silent_checks += 1
        if self._silent_checks * CHECK_EVERY_SECONDS <= SILENT_SECONDS:
            self._next_check = self.hub.loop.call_later(CHECK_EVERY_SECONDS, self.check_for_silence)
        else:
            self.hub.spawn(self.close(Close.LIMIT, _("This screen sent nothing for 90 seconds.")))
