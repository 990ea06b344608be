"""A crowd that arrives at once, and comes back at once after a stop and after a kill."""

import asyncio
import gc
import json
import random
import time
from contextlib import suppress
from typing import Any

import psutil
from websockets.exceptions import WebSocketException

from benchmarks.bots import Bot, Tally, crowd, measure, open_socket
from benchmarks.load import FRAME_MS
from benchmarks.report import percentile, target
from benchmarks.servers import device_cookies, game_server

LIVE_WITHIN_SECONDS = 10
MOST_LOST_MS = 1000
# As in static/js/network/link.js.
_FIRST_ANSWER_SECONDS, _LONGEST_RETRY_SECONDS = 4, 2
_FAULTS = (OSError, TimeoutError, WebSocketException, EOFError)


class Page:
    """Plays like a bot, and connects, gives up and tries again like the real page."""

    def __init__(self, port: int, cookie: str, tally: Tally) -> None:
        self.bot: Bot | None = None
        self.live = self.told_to_wait = False
        self.lost_ms = 0.0
        self._port, self._cookie, self._tally = port, cookie, tally
        self._failures = 0

    async def run(self) -> None:
        while True:
            with suppress(*_FAULTS):
                if self._failures > 1:
                    await self._ask_whether_it_answers()
                await self._play()
            self.live = False
            wait = min(_LONGEST_RETRY_SECONDS, 0.1 * 2**self._failures)
            self._failures += 1
            await asyncio.sleep(wait * random.uniform(0.5, 1))

    async def _ask_whether_it_answers(self) -> None:
        async with asyncio.timeout(_FIRST_ANSWER_SECONDS):
            reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
            try:
                writer.write(b"HEAD /ws/ HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n")
                await reader.readexactly(1)
            finally:
                writer.close()

    async def _play(self) -> None:
        before = self.bot
        path = "/ws/play/fall/" + (f"?lease={before.state['lease']}" if before else "")
        give_up_at = asyncio.get_running_loop().time() + _FIRST_ANSWER_SECONDS
        async with asyncio.timeout_at(give_up_at):
            socket = await open_socket(self._port, path, self._cookie)
        try:
            async with asyncio.timeout_at(give_up_at):
                first = json.loads(await socket.recv())
            self._failures = 0
            if first["type"] != "state":
                self.told_to_wait = True
                first = json.loads(await socket.recv())
            if before:
                self.lost_ms = before.played_since(first)
            self.bot, self.live = Bot(socket, self._tally, first), True
            playing = asyncio.create_task(self.bot.play(time.monotonic() + random.random() / 5))
            playing.add_done_callback(lambda task: task.cancelled() or task.exception())
            try:
                await self.bot.listen()
            finally:
                playing.cancel()
        finally:
            socket.transport.abort()


async def _until_all_live(what: str, pages: list[Page], tally: Tally, server: Any) -> float:
    process, start, tally.answer_ms = psutil.Process(server.process.pid), time.monotonic(), []
    before = sum(process.cpu_times()[:2])
    for _ in range(600):
        await asyncio.sleep(0.05)
        if all(page.live for page in pages):
            break
    took, spent = time.monotonic() - start, sum(process.cpu_times()[:2]) - before
    # A session that was resumed counts down from three before it is played.
    await asyncio.sleep(5)
    answers = tally.answer_ms
    print(
        f"{what}: {sum(page.live for page in pages)} live after {took:.1f} s, for "
        f"{spent / len(pages) * 1000:.1f} ms of CPU each; until 5 s later, answers took "
        f"{percentile(answers, 0.99):.0f} ms at p99 and {max(answers):.0f} ms at worst",
        flush=True,
    )
    return took


async def _rush(name: str, count: int, **settings: str) -> bool:
    with game_server(**settings) as server:
        tally = Tally()
        pages = [Page(server.port, cookie, tally) for cookie in device_cookies(server, count)]
        tasks = [asyncio.create_task(page.run()) for page in pages]
        took = [await _until_all_live(f"{name}, {count} at once", pages, tally, server)]
        for how, stop in [("a stop", server.terminate), ("a kill", server.kill)]:
            await asyncio.to_thread(stop)
            await asyncio.to_thread(server.start)
            took.append(await _until_all_live(f"after {how}", pages, tally, server))
        lost = max(page.lost_ms for page in pages)
        for task in tasks:
            task.cancel()
    return all(
        [
            target(f"all live within {LIVE_WITHIN_SECONDS} s", met=max(took) < LIVE_WITHIN_SECONDS),
            target(f"the kill lost at most {lost:.0f} ms of play", met=lost <= MOST_LOST_MS),
        ]
    )


async def _past_capacity(playing: int = 300, arriving: int = 1200) -> bool:
    with game_server() as server:
        cookies = device_cookies(server, playing + arriving)
        async with crowd(server.port, cookies[:playing], 10) as tally:
            pages = [Page(server.port, cookie, Tally()) for cookie in cookies[playing:]]
            tasks = []
            for page in pages:
                tasks.append(asyncio.create_task(page.run()))
                await asyncio.sleep(0.02)
            games = await measure(tally, server.process.pid, asyncio.sleep(15))
            live, told = sum(p.live for p in pages), sum(p.told_to_wait for p in pages)
            for task in tasks:
                task.cancel()
    print(f"{arriving} join {playing}: {live} are let in and {told} told to wait; {games}")
    return target(f"past capacity, p99 stays under {FRAME_MS} ms", met=games.p99_ms < FRAME_MS)


async def _run() -> bool:
    # A collection in this process would be counted as the server's slowness.
    gc.disable()
    with_redis = await _rush("Redis", 400)
    without = await _rush("No Redis", 300, REDIS_URL="")
    return await _past_capacity() and with_redis and without


def run() -> bool:
    return asyncio.run(_run())
