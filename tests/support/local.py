"""A visitor to the application in this process: a test client that can also open sockets."""

import asyncio
import json
import secrets
from contextlib import suppress
from functools import cache
from typing import ClassVar

from channels.db import database_sync_to_async
from channels.testing import WebsocketCommunicator
from django.core.signals import setting_changed
from django.dispatch import receiver
from django.test import Client
from django.test.client import ClientHandler

from blockfall_site.asgi import application
from blockfall_site.server.housekeeping import CHORES
from contests.nights.changing import settle_leftovers
from games.infrastructure import clock
from games.live.dead_servers import DeadServers
from games.live.hub import Hub
from games.web import devices
from tests.support.services import PATIENCE_SECONDS
from tests.support.strategy import plan_for


class Clock(clock.Clock):
    """It moves only when told to, though its alarms still go by real time."""

    def __init__(self):
        self.now = 1_000_000

    def __call__(self):
        return self.now


async def sync(function, *args, **kwargs):
    """Run ORM code, or a request, from an async test."""
    return await database_sync_to_async(function)(*args, **kwargs)


async def tidy(hub, now):
    for chore in CHORES.values():
        await chore(hub, now)
    await DeadServers(hub).free_their_turns()
    await settle_leftovers(hub)


async def eventually(condition):
    """Wait for work that runs behind, such as a save."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not (result := await sync(condition)):
            await asyncio.sleep(0.01)
    return result


@cache
def _handler():
    """Loading the middleware lists every static file, which takes longer than most tests."""
    return ClientHandler(enforce_csrf_checks=False)


@receiver(setting_changed)
def _load_the_middleware_again(**kwargs):
    _handler()._middleware_chain = None


class Visitor(Client):
    _sockets: ClassVar[list] = []

    def __init__(self, user=None, device=None, **options):
        super().__init__(**options)
        if not self.handler.enforce_csrf_checks:
            self.handler = _handler()
        self.user = user
        self.device = device or secrets.token_hex(16)
        self.cookies[devices.COOKIE] = devices.cookie_for(self.device)
        if user:
            self.force_login(user, "django.contrib.auth.backends.ModelBackend")

    @classmethod
    async def close_all_sockets(cls):
        while cls._sockets:
            # One that timed out has been cancelled. The later tests still need a clean database.
            with suppress(asyncio.CancelledError):
                await cls._sockets.pop().disconnect(timeout=PATIENCE_SECONDS)

    def communicator(self, path, origin="http://testserver", host="testserver"):
        cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items())
        headers = {"host": host, "origin": origin, "cookie": cookies}
        headers["accept-language"] = self.defaults.get("HTTP_ACCEPT_LANGUAGE")
        communicator = WebsocketCommunicator(
            application, path, [(k.encode(), v.encode()) for k, v in headers.items() if v]
        )
        self._sockets.append(communicator)
        return communicator

    async def open(self, path):
        communicator = self.communicator(path)
        accepted, _ = await communicator.connect(PATIENCE_SECONDS)
        assert accepted
        return Socket(communicator)

    async def play(self, path="/ws/play/fall/", lease=None):
        socket = await self.open(f"{path}?lease={lease}" if lease else path)
        assert (await socket.receive())["type"] == "state"
        return socket

    async def refusal(self, path):
        return await (await self.open(path)).close_code()


class Socket:
    def __init__(self, communicator):
        self.communicator = communicator
        self.state = {}
        self.seq = 0
        self.messages = []

    async def send(self, kind, **fields):
        await self.communicator.send_json_to({"type": kind, **fields})

    async def receive(self):
        message = await self.communicator.receive_json_from(PATIENCE_SECONDS)
        self.messages.append(message)
        if message["type"] == "state":
            self.state = self.state | message
        return message

    async def next_of(self, kind):
        while (message := await self.receive())["type"] != kind:
            pass
        return message

    async def until(self, **fields):
        while any(self.state.get(name) != value for name, value in fields.items()):
            await self.receive()
        return self.state

    async def command(self, kind, phase, **fields):
        await self.send(kind, **fields)
        return await self.until(phase=phase)

    async def new_session(self, **fields):
        old = self.state["session"]
        await self.send("new", **fields)
        while self.state["session"] == old:
            await self.receive()
        return self.state

    async def act(self, *actions, piece=None):
        for action in actions:
            self.seq += 1
            meant_for = self.state["placed"] if piece is None else piece
            await self.send("input", seq=self.seq, piece=meant_for, action=action)
            await self.until(ack=self.seq)
        return self.state

    async def wait(self, milliseconds):
        """Move the server's clock on, then wake it with an input that it will drop."""
        Hub.current().clock.now += milliseconds
        return await self.act("left", piece=10**9)

    async def resume(self):
        await self.command("resume", "countdown")
        return await self.wait(3000)

    async def place(self, pieces):
        for _ in range(pieces):
            await self.wait(100)
            await self.act(*plan_for(self.state))
        return self.state

    async def top_out(self):
        while self.state["phase"] != "over":
            await self.act("hard_drop")
        return self.state

    async def close(self):
        await self.communicator.disconnect(timeout=PATIENCE_SECONDS)

    async def close_code(self):
        while "code" not in (event := await self.communicator.receive_output(PATIENCE_SECONDS)):
            self.messages.append(json.loads(event["text"]))
        return event["code"]
