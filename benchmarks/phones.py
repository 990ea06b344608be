"""How soon a roomful of phones shows a change, and what that costs another night."""

import asyncio
import json
import re
import time
from statistics import median
from typing import Any

from benchmarks import night
from benchmarks.bots import Measurement, crowd, measure, open_socket
from benchmarks.report import percentile, target
from benchmarks.servers import game_server
from tests.support.remote import Visitor

PHONES, CHANGES, CHANGE_EVERY_SECONDS = 32, 20, 2
SHOWN_WITHIN_SECONDS, MOST_SLOWDOWN = 0.5, 1.5
# Not a multiple of the gap between inputs or changes, or they would keep in step.
PAGE_EVERY_SECONDS = 0.23


async def _fetch(port: int, path: str, cookie: str, version: str = "") -> str:
    """Without threads, which would hold up the bot that is being timed."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    headers = f"Host: 127.0.0.1:{port}\r\nCookie: {cookie}\r\nNight-Version: {version}"
    writer.write(f"GET {path} HTTP/1.0\r\n{headers}\r\n\r\n".encode())
    response = (await reader.read()).decode()
    writer.close()
    assert response.split()[1] == "200", path
    return response


class Phone:
    """Follows its night as static/js/live/follow.js does."""

    def __init__(self, port: int, code: str, cookie: str) -> None:
        self._port, self._code, self._cookie = port, code, cookie
        self.fetched_at: list[float] = []

    async def follow(self) -> None:
        path, shown = f"/ws/nights/{self._code}/?as=phone", ""
        async with await open_socket(self._port, path, self._cookie) as socket:
            async for text in socket:
                news = json.loads(text)
                if news["type"] != "version":
                    continue
                await socket.send('{"type": "ping"}')
                if shown in {news["same_as"], news["version"]}:
                    shown = news["version"]
                    continue
                page = await _fetch(
                    self._port, f"/join/{self._code}/", self._cookie, news["version"]
                )
                (shown,) = re.findall(r'data-version="([^"]*)"', page)
                self.fetched_at.append(time.monotonic())


def _seat_everyone(server: Any, host: Any, code: str) -> list[Phone]:
    phones = []
    for name in (f"Player {number}" for number in range(PHONES)):
        (visitor := Visitor(server)).post(f"/join/{code}/", name=name)
        host.post(f"/nights/{code}/seats/", seat="admit", name=name)
        phones.append(Phone(server.port, code, visitor.cookie_header))
    return phones


async def _change_for_everyone(host: Any, contest: str, phones: list[Phone]) -> list[float]:
    """For each change, the time from the host's press until the last phone has its new page."""
    waits = []
    for number in range(CHANGES):
        path = f"{contest}tools/finish/" if number % 2 else f"{contest}rematch/"
        pressed = time.monotonic()
        contest = (await asyncio.to_thread(host.post, path)).headers["Location"]
        await asyncio.sleep(pressed + CHANGE_EVERY_SECONDS - time.monotonic())
        waits.append(max(phone.fetched_at[-1] for phone in phones) - pressed)
        assert all(phone.fetched_at[-1] > pressed for phone in phones)
    return waits


async def _beside(server: Any, host: Any, contest: str, phones: list[Phone]) -> bool:
    other = Visitor(server)
    its_contest = other.start_contest(game="fall", speed="relaxed")
    its_page = f"/tv/{other.get(f'{its_contest}standings.json').json()['code']}/"
    waits: list[float] = []

    async def other_night(during: Any) -> tuple[Measurement, list[float]]:
        pages, work = [], asyncio.ensure_future(measure(tally, server.process.pid, during))
        while not work.done():
            asked = time.monotonic()
            await _fetch(server.port, its_page, other.cookie_header)
            pages.append((time.monotonic() - asked) * 1000)
            await asyncio.sleep(PAGE_EVERY_SECONDS)
        spread = f"p50 {median(pages):.1f}, p95 {percentile(pages, 0.95):.1f} ms"
        print(f"its pages: {spread}; its turn: {work.result()}", flush=True)
        return work.result(), pages

    async def change() -> None:
        waits.extend(await _change_for_everyone(host, contest, phones))

    async with crowd(server.port, [other.cookie_header], 0, f"/ws{its_contest}play/") as tally:
        print("Another night, alone:")
        alone, pages_alone = await other_night(asyncio.sleep(CHANGES * CHANGE_EVERY_SECONDS))
        following = [asyncio.create_task(phone.follow()) for phone in phones]
        await asyncio.sleep(CHANGE_EVERY_SECONDS)
        print(f"Beside {PHONES} phones:")
        beside, pages_beside = await other_night(change())
        for task in following:
            task.cancel()
    pages, inputs = median(pages_beside) / median(pages_alone), beside.p50_ms / alone.p50_ms
    shown = f"the last phone shows a change in {median(waits):.2f} s, at worst {max(waits):.2f}"
    return all(
        [
            target(shown, met=max(waits) < SHOWN_WITHIN_SECONDS),
            target(f"its median page takes {pages:.2f} times as long", met=pages <= MOST_SLOWDOWN),
            target(f"and its median input {inputs:.2f} times", met=inputs <= MOST_SLOWDOWN),
        ]
    )


def run() -> bool:
    with game_server() as server:
        host = Visitor(server)
        contest, code = night.record(server, host)
        return asyncio.run(_beside(server, host, contest, _seat_everyone(server, host, code)))
