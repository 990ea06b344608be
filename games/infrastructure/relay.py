"""Messages by topic, to listeners on this server and, through the channel layer, on the others.

A server joins the layer once, rather than once for each socket. So a socket opens and a game
runs with Redis down, and a hundred watchers cost one delivery. Nothing is stored or retried:
listeners have to be able to miss a message.
"""

import asyncio
import secrets
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias

from channels.layers import get_channel_layer

from games.infrastructure.redis_link import RedisAwayError, RedisLink
from games.infrastructure.retries import report, run_forever

Message: TypeAlias = dict[str, Any]
Listener: TypeAlias = Callable[[Message], object]

_SERVERS = "servers"
_MOST_UNSENT = 1000


class Relay:
    def __init__(self, link: RedisLink | None) -> None:
        self._link = link
        self._layer: Any = get_channel_layer() if link else None
        self.name = secrets.token_hex(8)
        self._channel = ""
        self._listeners: dict[str, list[Listener]] = {}
        self._unsent: asyncio.Queue[Message] = asyncio.Queue(_MOST_UNSENT)

    def listen(self, topic: str, listener: Listener) -> Callable[[], None]:
        """Subscribes `listener` to a topic, and returns the function that unsubscribes it."""
        self._listeners.setdefault(topic, []).append(listener)

        def stop() -> None:
            self._listeners[topic].remove(listener)
            if not self._listeners[topic]:
                del self._listeners[topic]

        return stop

    def publish(self, topic: str, message: Message, *, everywhere: bool = True) -> None:
        """Sends a message to a topic's listeners. It never waits, and they run after it returns."""
        asyncio.get_running_loop().call_soon(self._deliver, topic, message)
        if everywhere and self._link and not self._unsent.full():
            self._unsent.put_nowait(
                {"type": "relay", "from": self.name, "topic": topic, "message": message}
            )

    def jobs(self) -> list[Coroutine[Any, Any, None]]:
        """The coroutines that carry messages to and from other servers, for the caller to run."""
        if not self._link:
            return []
        return [
            run_forever("Sending to the other servers", partial(self._send, self._link)),
            run_forever("Hearing the other servers", partial(self._receive, self._link)),
        ]

    async def drain(self) -> None:
        await self._unsent.join()

    async def close(self) -> None:
        if self._layer:
            await self._layer.flush()

    def _deliver(self, topic: str, message: Message) -> None:
        for listener in tuple(self._listeners.get(topic, ())):
            try:
                listener(message)
            except Exception as error:
                report("A listener", error)

    async def _send(self, link: RedisLink) -> None:
        envelope = await self._unsent.get()
        with suppress(RedisAwayError):
            await link.attempt(partial(self._layer.group_send, _SERVERS, envelope))
        self._unsent.task_done()

    async def _receive(self, link: RedisLink) -> None:
        # Once joined, the layer subscribes again by itself whenever Redis comes back.
        if not self._channel:
            channel: str = await link.attempt(self._layer.new_channel)
            await link.attempt(partial(self._layer.group_add, _SERVERS, channel))
            self._channel = channel
        envelope = await self._layer.receive(self._channel)
        if envelope["from"] != self.name:
            self._deliver(envelope["topic"], envelope["message"])
