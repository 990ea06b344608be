"""What every socket has in common: the device cookie, the limits, and a tidy end."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from typing import Any
from urllib.parse import parse_qs

from autobahn.exception import Disconnected
from channels.consumer import AsyncConsumer
from django.conf import settings
from django.db import Error as DatabaseError
from django.utils import translation
from django.utils.translation import gettext as _

from games.infrastructure.compact_json import encode
from games.infrastructure.relay import Listener
from games.live.admission import Arrival, GoneError
from games.live.hub import Hub
from games.play.intents import IntentError, Ping
from games.sockets.protocol import (
    PONG,
    Close,
    Command,
    RefusedError,
    parse,
)
from games.web import devices, languages, limits

# Half of the time after which a page that has heard nothing gives up.
TELL_TO_WAIT_SECONDS = 2.0


def _is_ping(event: dict[str, Any]) -> bool:
    try:
        return isinstance(parse((event.get("text") or "")[: limits.FRAME_BYTES]), Ping)
    except IntentError:
        return False


class GuardedConsumer(AsyncConsumer):
    """A consumer with a plain receive loop.

    Channels' own loop visits the one shared database thread before every message, so a
    single slow query would freeze every game.
    """

    needs_device = True
    _queueing = False

    @property
    def is_newcomer(self) -> bool:
        """Whether a full server may ask it to wait."""
        return False

    async def open(self) -> None:
        """Sets the socket up once it is admitted. Register anything to release with `cleanup`."""
        raise NotImplementedError

    async def handle(self, command: Command) -> None:
        raise NotImplementedError

    async def __call__(
        self, scope: Any, receive: Callable[[], Awaitable[Any]], send: Callable[[Any], Any]
    ) -> None:
        self.scope = scope
        self._send = send
        self.hub = Hub.current()
        self.address: str = (scope.get("client") or [""])[0]
        self.arguments: dict[str, Any] = scope["url_route"]["kwargs"]
        self.language = languages.language_of_socket(scope)
        # It holds for this task, and for whatever inherits the task's context.
        translation.activate(self.language)
        self.closed = False
        self.cleanup = ExitStack()
        # Held while the socket changes sessions, so that closing it cannot strand one.
        self.busy = asyncio.Lock()

        self.arrival = Arrival()
        self._receive = receive
        self._early: deque[Any] = deque()

        await receive()
        # Accept first: only a close code can tell the page why it is being turned away.
        await send({"type": "websocket.accept"})
        try:
            self._admit()
            await self._open_in_turn()
            await self._serve()
        except GoneError:
            pass
        except RefusedError as refusal:
            await self.close(refusal.code, refusal.message)
        except DatabaseError:
            await self.close(Close.RESTARTING)
        finally:
            self._finish()

    def query(self, name: str) -> str | None:
        query = parse_qs(self.scope["query_string"].decode("latin-1"), keep_blank_values=True)
        return query[name][0] if name in query else None

    def listen(self, topic: str, listener: Listener) -> None:
        self.cleanup.callback(self.hub.relay.listen(topic, listener))

    async def send_text(self, text: str) -> None:
        # Daphne raises once the peer has begun to close, with its last messages still unread.
        if not self.closed:
            try:
                await self._send({"type": "websocket.send", "text": text})
            except Disconnected:
                return

    async def send_error(self, code: str, message: str) -> None:
        await self.send_text(encode({"type": "error", "code": code, "message": message}))

    async def close(self, code: Close, message: str = "") -> None:
        async with self.busy:
            if message:
                await self.send_error("limit", message)
            if self._finish():
                await self._send({"type": "websocket.close", "code": code.value})

    def close_soon(self, code: Close) -> None:
        self.hub.spawn(self.close(code))

    async def close_for_restart(self) -> None:
        await self.close(Close.RESTARTING)

    def _admit(self) -> None:
        hub, most = self.hub, settings.SOCKETS_PER_ADDRESS
        if hub.closing:
            raise RefusedError(Close.RESTARTING)
        device = devices.device_in(self.scope["cookies"])
        if device is None and self.needs_device:
            raise RefusedError(Close.NOT_YOURS)
        if most and hub.sockets_by_address[self.address] >= most:
            limits.note_too_many_sockets(self.address)
            cause = _("This address has its limit of %(limit)d open sockets.") % {"limit": most}
            raise RefusedError(Close.LIMIT, cause)
        self.device = device or ""
        hub.sockets.add(self)
        hub.sockets_by_address[self.address] += 1
        self.cleanup.callback(self._sign_off)

    def _sign_off(self) -> None:
        self.hub.sockets.discard(self)
        counts = self.hub.sockets_by_address
        counts[self.address] -= 1
        if not counts[self.address]:
            del counts[self.address]

    async def _open_in_turn(self) -> None:
        watching = asyncio.create_task(self._watch_for_leaving())
        try:
            await self._wait_for_admission(watching)
            async with self.busy:
                if self.closed or self.hub.closing:
                    raise RefusedError(Close.RESTARTING)
                await self.open()
        finally:
            self.arrival.make_way()
            watching.cancel()

    async def _wait_for_admission(self, leaving: asyncio.Task[None]) -> None:
        admission = self.hub.admission
        admitting = asyncio.create_task(admission.admit(self.arrival, newcomer=self.is_newcomer))
        try:
            while not (admitting.done() or self.arrival.gone):
                await asyncio.wait(
                    [admitting, leaving],
                    timeout=None if self._queueing else TELL_TO_WAIT_SECONDS,
                    return_when=asyncio.FIRST_COMPLETED,
                )
                if admission.is_crowded and not admitting.done():
                    self._queueing = True
                    await self.send_error("busy", _("The server is busy. You are in the queue."))
                    while self._early and not self.arrival.gone:
                        await self._hear_in_queue(self._early.popleft())
        finally:
            self._queueing = False
            admitting.cancel()
        self.arrival.check_wanted()

    async def _watch_for_leaving(self) -> None:
        """Notices the page leaving while its socket opens. Keeps early messages unless queued."""
        while not self.arrival.gone:
            event = await self._receive()
            self.arrival.gone = event["type"] != "websocket.receive"
            if self._queueing and not self.arrival.gone:
                await self._hear_in_queue(event)
            else:
                self._early.append(event)

    async def _hear_in_queue(self, event: dict[str, Any]) -> None:
        """Answers a queued page's pings. Other messages are dropped, since the wait may be long."""
        if _is_ping(event):
            await self.send_text(PONG)

    async def _serve(self) -> None:
        rate, early, receive = limits.MessageRate(), self._early, self._receive
        while True:
            event = early.popleft() if early else await receive()
            if event["type"] != "websocket.receive" or self.closed:
                return
            text = event.get("text")
            if len(event["bytes"] if text is None else text.encode()) > limits.FRAME_BYTES:
                raise RefusedError(Close.LIMIT, _("A message is over the limit of 4 KiB."))
            self.heard_at = self.hub.clock()
            if not rate.allows(self.heard_at):
                raise RefusedError(Close.LIMIT, _("Messages came at 200 a second or more."))
            try:
                await self.handle(parse(text))
            except IntentError as error:
                await self.send_error(error.code, error.message)

    def _finish(self) -> bool:
        if self.closed:
            return False
        self.closed = True
        self.cleanup.close()
        return True


class NowhereConsumer(GuardedConsumer):
    """Refuses a socket whose path matches no route."""

    async def open(self) -> None:
        raise RefusedError(Close.NOT_YOURS)
