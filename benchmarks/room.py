"""Eight or 32 playing at once, a screen and 32 phones cheering. Then many rooms, and a kill."""

import asyncio
import json
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import cycle, pairwise, repeat
from typing import Any

from playwright.sync_api import expect, sync_playwright
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from benchmarks.bots import INPUT_GAP_SECONDS, Bot, Tally, measure, open_socket
from benchmarks.report import percentile, target
from benchmarks.screen import SLOWEST_FRAME_MS, THROTTLE, in_background, time_frames
from benchmarks.servers import game_server
from games.sockets.protocol import SIGNS
from tests.support.chromium import Device, launch
from tests.support.remote import Visitor

PHONES = 32
# How many rooms of each size one process is to hold.
ROOMS = {8: 30, 32: 6}
SECONDS = 30
# Eight who start together are saved together, so these fall all through one cycle of saves.
KILLS_AFTER_SECONDS = (3.0, 3.2, 3.4, 3.6)
FRAME_MS, START_WITHIN_MS, FRAMES_A_SECOND, MOST_LOST_MS = 17, 100, 12, 1000
# Fast enough that every well changes between any two of its frames.
BUSY_GAP_SECONDS, BUSY_SECONDS = 0.04, 8


@dataclass
class Room:
    host: Visitor
    contest: str
    code: str
    players: int
    cookies: list[str] = field(default_factory=list)
    bots: list[Bot] = field(default_factory=list)
    counted_at: list[float] = field(default_factory=list)
    frames_at: dict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    spotlights: list[tuple[float, list[int]]] = field(default_factory=list)
    cheers: int = 0

    def slowest_on_show(self, since: float, until: float) -> float:
        """The frames a second of the slowest well, over the time for which it was on show."""
        changes = self.spotlights or [(since, [*self.frames_at])]
        seconds: dict[int, float] = defaultdict(float)
        frames: Counter[int] = Counter()
        for (at, turns), (next_at, _) in pairwise([*changes, (until, [])]):
            start, end = max(at, since), min(next_at, until)
            for turn in turns if start < end else []:
                seconds[turn] += end - start
                frames[turn] += sum(start <= each < end for each in self.frames_at[turn])
        # In a shorter time, one frame more or less would decide.
        return min(frames[turn] / spent for turn, spent in seconds.items() if spent >= 2)


def set_up(server: Any, players: int, phones: int) -> Room:
    host, names = Visitor(server), [f"Guest {number}" for number in range(phones)]
    contest = host.start_contest(names[:players], game="fall", speed="relaxed", together="on")
    room = Room(host, contest, host.get(f"{contest}standings.json").json()["code"], players)
    host.post(f"/nights/{room.code}/seats/", seat="joining", joining="open")
    for name in names:
        with closing(Visitor(server)) as phone:
            phone.post(f"/join/{room.code}/", name=name)
            room.cookies.append(phone.cookie_header)
    return room


async def _keep_alive(socket: ClientConnection, *, cheering: bool) -> None:
    for sign in cycle(SIGNS):
        await socket.send(json.dumps({"type": "cheer" if cheering else "ping", "sign": sign}))
        await asyncio.sleep(1.05 if cheering else 10)


async def _watch(room: Room, socket: ClientConnection) -> None:
    async for text in socket:
        message = json.loads(text)
        room.cheers += message["type"] == "cheer"
        if message["type"] == "spotlight":
            room.spotlights.append((time.monotonic(), message["turns"]))
        if message["type"] == "state":
            room.frames_at[message["turn"]].append(time.monotonic())


async def _until(socket: ClientConnection, state: dict[str, Any], phase: str) -> float:
    while state.get("phase") != phase:
        state |= json.loads(await socket.recv())
    return time.monotonic()


@asynccontextmanager
async def playing(
    port: int, room: Room, tally: Tally, gap: float = INPUT_GAP_SECONDS
) -> AsyncIterator[None]:
    """Every phone follows the night, as its page does. With 32 phones, all cheer."""
    sockets, jobs = [], []

    async def connect(path: str, cookie: str) -> ClientConnection:
        sockets.append(socket := await open_socket(port, path, cookie))
        return socket

    screen = await connect(f"/ws/tv/{room.code}/", "")
    jobs += [_watch(room, screen), _keep_alive(screen, cheering=False)]
    for role, cookie in [("host", room.host.cookie_header), *zip(repeat("phone"), room.cookies)]:
        feed = await connect(f"/ws/nights/{room.code}/?as={role}", cookie)
        jobs += [_watch(room, feed), _keep_alive(feed, cheering=len(room.cookies) == PHONES)]
    tasks = [asyncio.create_task(job) for job in jobs]
    path = f"/ws/seats/{room.code}/play/"
    players: list[tuple[ClientConnection, dict[str, Any]]] = [
        (await connect(path, cookie), {}) for cookie in room.cookies[: room.players]
    ]
    await asyncio.gather(*(_until(*each, "ready") for each in players))
    for socket, _ in players:
        await socket.send('{"type": "resume"}')
    room.counted_at = await asyncio.gather(*(_until(*each, "countdown") for each in players))
    await asyncio.gather(*(_until(*each, "playing") for each in players))
    room.bots = [Bot(socket, tally, state) for socket, state in players]
    for number, bot in enumerate(room.bots):
        beat = time.monotonic() + number * 0.618 % 1 * gap
        tasks += map(asyncio.create_task, [bot.listen(), bot.play(beat, repeat(gap))])
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, *(each.close() for each in sockets), return_exceptions=True)


async def _one_room(name: str, players: int, **settings: str) -> bool:
    with game_server(**settings) as server:
        room, tally = set_up(server, players, PHONES), Tally()
        async with playing(server.port, room, tally):
            result = await measure(tally, server.process.pid, asyncio.sleep(SECONDS))
        kills = [await _kill(server, players, after) for after in KILLS_AFTER_SECONDS]
        lost, counts_once = max(lost for lost, _ in kills), all(once for _, once in kills)
        busy = set_up(server, players, PHONES)
        async with playing(server.port, busy, Tally(), BUSY_GAP_SECONDS):
            since = time.monotonic()
            await asyncio.sleep(BUSY_SECONDS)
            rate = busy.slowest_on_show(since, time.monotonic())
    apart = (max(room.counted_at) - min(room.counted_at)) * 1000
    print(
        f"{players} players, {name}: {result}; {room.cheers} cheers reached the screen", flush=True
    )
    return all(
        [
            target(f"p99 is under {FRAME_MS} ms", met=result.p99_ms < FRAME_MS),
            target(f"they start {apart:.1f} ms apart", met=apart < START_WITHIN_MS),
            target(f"a well on show has {rate:.1f} frames a second", met=rate >= FRAMES_A_SECOND),
            target(f"a kill loses at most {lost:.0f} ms of play", met=lost <= MOST_LOST_MS),
            target("each turn then counts once, with the score that it had", met=counts_once),
        ]
    )


async def _kill(server: Any, players: int, after: float) -> tuple[float, bool]:
    """The most play that anyone loses, and whether each score then stands once."""
    room, lost, scores = set_up(server, players, players), 0.0, {}
    async with playing(server.port, room, Tally()):
        await asyncio.sleep(after)
        await asyncio.to_thread(server.kill)
    await asyncio.to_thread(server.start)
    for bot, cookie in zip(room.bots, room.cookies, strict=False):
        path = f"/ws/seats/{room.code}/play/?lease={bot.state['lease']}"
        socket = await open_socket(server.port, path, cookie)
        state: dict[str, Any] = {}
        await _until(socket, state, "paused")
        lost = max(lost, bot.played_since(state))
        scores[state["player"]] = state["score"]
        await socket.send('{"type": "end"}')
        await _until(socket, state, "over")
        with suppress(ConnectionClosed):
            await socket.close()
    rows = room.host.get(f"{room.contest}standings.json").json()["standings"]
    return lost, {row["name"]: row["score"] for row in rows} == scores


async def _holds(players: int, count: int) -> bool:
    with game_server() as server:
        rooms, tally = [set_up(server, players, players) for _ in range(count)], Tally()
        async with AsyncExitStack() as stack:

            async def begin(number: int, room: Room) -> None:
                await asyncio.sleep(number * players * 0.075)
                await stack.enter_async_context(playing(server.port, room, tally))

            await asyncio.gather(*map(begin, range(count), rooms))
            result = await measure(tally, server.process.pid, asyncio.sleep(SECONDS))
    print(f"{count} rooms of {players}: {result}", flush=True)
    return result.p99_ms < FRAME_MS


async def _capacity(players: int) -> bool:
    count = ROOMS[players]
    is_held = await _holds(players, count)
    return target(f"{count} rooms of {players} have a p99 under {FRAME_MS} ms", met=is_held)


@contextmanager
def _television(server: Any, room: Room) -> Iterator[Any]:
    with sync_playwright() as playwright:
        television = Device(launch(playwright), server.port, "television", touch=False)
        # A test's device listens in on every message, which would be timed along with the page.
        page = television.context.new_page()
        page.goto(f"/tv/{room.code}/")
        tools = television.context.new_cdp_session(page)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
        yield page


def _screen(players: int) -> bool:
    with game_server() as server:
        room = set_up(server, players, PHONES)
        with (
            _television(server, room) as page,
            in_background(lambda: playing(server.port, room, Tally())),
        ):
            expect(page.locator(".wells .total span").first).not_to_have_text("0")
            gaps = time_frames(page, SECONDS)
    p50, p95, p99 = (percentile(gaps, share) for share in (0.5, 0.95, 0.99))
    print(
        f"{len(gaps)} frames with {players} players: p50 {p50:.1f}, p95 {p95:.1f}, p99 {p99:.1f} ms"
    )
    return target(f"p95 is under {SLOWEST_FRAME_MS} ms at {THROTTLE}x", met=p95 < SLOWEST_FRAME_MS)


def run() -> bool:
    met = []
    for players in ROOMS:
        met += [
            asyncio.run(_one_room("with Redis", players)),
            asyncio.run(_one_room("without Redis", players, REDIS_URL="")),
            _screen(players),
            asyncio.run(_capacity(players)),
        ]
    return all(met)
