"""Daphne, with a clean shutdown and bounds on what it buffers."""

import asyncio
import gc
import signal
import sys
from collections.abc import Callable
from typing import Any

# This import installs Twisted's asyncio reactor, so it has to come before any other of Twisted.
from daphne.server import Server

# isort: split
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet.defer import Deferred

from blockfall_site.gateway import Application
from games.live.hub import Hub


class CannotListenError(Exception):
    pass


class BoundedRequest(WebRequest):
    """Twisted would write a body of any size to disk before Django could refuse it."""

    _received = 0

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._received += len(data)
        # Just past Django's own limit, its page gets to explain the refusal.
        if self._received <= 16 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            super().handleContentChunk(data)
        elif not self.channel.transport.disconnecting:
            self.channel.transport.write(b"HTTP/1.1 413 Content Too Large\r\n\r\n")
            self.channel.loseConnection()


class BoundedSocket(WebSocketProtocol):
    """Daphne would buffer answers without end for a peer that sends but never reads."""

    def connectionMade(self) -> None:  # noqa: N802
        super().connectionMade()
        # As its own producer, a transport stops reading while its output is backed up. The
        # peer then counts as silent, which pauses its session and in time drops it.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self.transport, streaming=True)


def _shorten_pauses() -> None:
    """Every game waits whenever the event loop's thread does."""
    # A full collection would otherwise walk all of Django, and come every few seconds.
    gc.freeze()
    gc.set_threshold(5000, 10, 100)
    # After each system call the loop queues for the GIL behind any busy view, by default for 5 ms.
    sys.setswitchinterval(0.0005)


def _stop_cleanly_when_the_terminal_closes() -> None:
    # Under nohup the signal is already ignored, and has to stay so.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


class GameServer(Server):
    def __init__(
        self, application: Application, host: str, port: int, on_ready: Callable[[Hub, int], None]
    ) -> None:
        family = "tcp6" if ":" in host else "tcp"
        interface = host.replace(":", r"\:")
        super().__init__(
            application,
            endpoints=[f"{family}:{port}:interface={interface}:backlog=1024"],
            # A television stays connected for as long as it likes.
            websocket_timeout=-1,
            ready_callable=self._prepare,
        )
        self._on_ready = on_ready
        self._listen_failure = ""

    def serve(self) -> None:
        self.run()
        if self._listen_failure:
            raise CannotListenError(self._listen_failure)

    def listen_error(self, failure: Any) -> None:
        cause = getattr(failure.value, "socketError", failure.value)
        self._listen_failure = getattr(cause, "strerror", None) or str(cause)
        self.stop()

    def _prepare(self) -> None:
        build_protocol = self.http_factory.buildProtocol

        def build_bounded_protocol(address: object) -> object:
            protocol = build_protocol(address)
            protocol.requestFactory = BoundedRequest
            return protocol

        self.http_factory.buildProtocol = build_bounded_protocol
        self.ws_factory.protocol = BoundedSocket
        _shorten_pauses()
        _stop_cleanly_when_the_terminal_closes()
        port = self.listening_addresses[0][1]
        asyncio.get_event_loop().call_soon(lambda: self._on_ready(Hub.current(), port))

    def kill_all_applications(self) -> Deferred[None]:
        """Daphne's own would cancel the consumers before they had saved their sessions."""
        return Deferred.fromFuture(asyncio.ensure_future(self._shut_down()))

    async def _shut_down(self) -> None:
        await Hub.current().close()
        applications = [
            application
            for connection in self.connections.values()
            if (application := connection.get("application_instance"))
        ]
        if applications:
            # Time for close frames and the last pages to leave.
            await asyncio.wait(applications, timeout=1)
        for application in applications:
            application.cancel()
        await asyncio.gather(*applications, return_exceptions=True)
