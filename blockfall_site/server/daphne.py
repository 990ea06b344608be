"""Daphne, with a clean shutdown and bounds on what it buffers.

This overrides internals of Daphne, Autobahn and Twisted, so pyproject.toml caps all three.
"""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

# This import installs Twisted's asyncio reactor, so it has to come before any other of Twisted.
from daphne.server import Server

# isort: split
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet import reactor
from twisted.internet.defer import Deferred

from blockfall_site.web.gateway import Application
from blockfall_site.web.proxies import warn_once
from games.live.hub import Hub

logger = logging.getLogger(__name__)

# The most that macOS grants.
_OPEN_FILES = 10_240
_TOO_FEW_OPEN_FILES = 2048
# On Windows, select() raises at 512 sockets and takes the server down. The rest are for Redis.
MOST_CONNECTIONS = 440 if sys.platform == "win32" else None


class CannotListenError(Exception):
    pass


class BoundedRequest(WebRequest):
    """A request that is cut off when its body is far too large.

    Twisted would write a body of any size to disk before Django could refuse it.
    """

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
    """Answers at once, and stops listening to a peer that has stopped reading.

    Daphne would buffer answers for it without end. This way it counts as silent, which pauses its
    session and in time drops it.
    """

    _backed_up = False

    def connectionMade(self) -> None:  # noqa: N802
        super().connectionMade()
        # A transport asks this kind of producer for more whenever it has sent all that it had.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, streaming=False)

    def resumeProducing(self) -> None:  # noqa: N802
        self._backed_up = False
        self.transport.resumeProducing()
        # A transport stays open for as long as it has a producer.
        if self.transport.disconnecting:
            self.transport.unregisterProducer()

    def stopProducing(self) -> None:  # noqa: N802
        """Does nothing: `connectionLost` handles a lost connection."""

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        # Autobahn's own version first colours a debug message that nobody will see.
        self.data += data
        self.consumeData()

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:  # noqa: N802
        """Writes straight to the socket, unless earlier data is still waiting.

        Twisted would first ask to be told when it may write, which costs two more system calls and
        a turn of the event loop for every answer.
        """
        if self.transport.connected and not self._backed_up:
            written = self.transport.writeSomeData(data)
            # An error is returned and not raised. The usual path meets it again, and deals with it.
            data = data[written:] if isinstance(written, int) else data
        if data:
            self._backed_up = True
            self.transport.pauseProducing()
            super().sendData(data, *args, **kwargs)


def _shorten_pauses() -> None:
    """Tunes garbage collection and thread switching, since any pause of the loop stalls games."""
    # A full collection would otherwise walk all of Django, and come every few seconds.
    gc.freeze()
    gc.set_threshold(5000, 10, 100)
    # After each system call the loop queues for the GIL behind any busy view, by default for 5 ms.
    # Windows waits in whole milliseconds, and would spin on less.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0005)


def _has_room() -> bool:
    if MOST_CONNECTIONS is None:
        return True
    watcher: Any = reactor
    if len({*watcher.getReaders(), *watcher.getWriters()}) < MOST_CONNECTIONS:
        return True
    warn_once(f"Windows allows about {MOST_CONNECTIONS} connections, so new ones have to wait.")
    return False


def _allow_many_connections() -> None:
    """Raises the limit on open files. macOS starts at 256, and a browser takes six connections."""
    if sys.platform == "win32":
        return
    import resource  # noqa: PLC0415

    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _OPEN_FILES if ceiling == resource.RLIM_INFINITY else min(_OPEN_FILES, ceiling)
    if 0 <= allowed < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
            allowed = wanted
    if 0 <= allowed < _TOO_FEW_OPEN_FILES:
        logger.warning(
            "The system allows only %d open files, or about %d browsers. Raise `ulimit -n`.",
            allowed,
            allowed // 7,
        )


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
        self._unsaved = 0

    def serve(self) -> int:
        """Runs the server until it stops. Returns how many sessions could not be saved."""
        self.run()
        if self._listen_failure:
            raise CannotListenError(self._listen_failure)
        return self._unsaved

    def listen_error(self, failure: Any) -> None:
        cause = getattr(failure.value, "socketError", failure.value)
        self._listen_failure = getattr(cause, "strerror", None) or str(cause)
        self.stop()

    def _prepare(self) -> None:
        build_protocol = self.http_factory.buildProtocol

        def build_bounded_protocol(address: object) -> object:
            if not _has_room():
                return None
            protocol = build_protocol(address)
            protocol.requestFactory = BoundedRequest
            return protocol

        self.http_factory.buildProtocol = build_bounded_protocol
        self.ws_factory.protocol = BoundedSocket
        _allow_many_connections()
        _shorten_pauses()
        _stop_cleanly_when_the_terminal_closes()
        port = self.listening_addresses[0][1]
        asyncio.get_event_loop().call_soon(lambda: self._on_ready(Hub.current(), port))

    def kill_all_applications(self) -> Deferred[None]:
        """Saves all sessions, then stops the consumers. Daphne would cancel them unsaved."""
        return Deferred.fromFuture(asyncio.ensure_future(self._shut_down()))

    async def _shut_down(self) -> None:
        hub = Hub.current()
        await hub.close()
        self._unsaved = len(hub.unsaved)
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
