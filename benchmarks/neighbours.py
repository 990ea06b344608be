"""Whether a crowd of screens, or a very long replay, is felt by the people playing."""

import asyncio
import time
from typing import Any

from benchmarks.bots import crowd, measure, open_socket
from benchmarks.load import FRAME_MS
from benchmarks.report import target
from benchmarks.servers import device_cookies, game_server
from tests.support.remote import Visitor

SCREENS = 100
SECONDS = 20

_RECORD_THREE_HOURS = """
from games.web.devices import device_in
from tests.support import records, strategy
for seed in range(100):
    replay = strategy.well_played(speed="relaxed", seed=str(seed), pieces=12_500)
    if replay.duration >= 3 * 3_600_000:
        break
session = records.solo_session(device_in({cookies!r}), replay=replay)
print(session.pk, session.duration, session.event_count)
"""


async def watch(port: int, code: str, cookie: str, *, reads: bool) -> None:
    socket = await open_socket(port, f"/ws/tv/{code}/", cookie)
    try:
        while reads:
            await socket.recv()
        await asyncio.Future()
    finally:
        socket.transport.abort()


async def _screens(server: Any) -> float:
    host = Visitor(server)
    contest = host.start_contest(game="fall", speed="relaxed")
    code = host.get(f"{contest}standings.json").json()["code"]
    async with crowd(server.port, [host.cookie_header], 0, f"/ws{contest}play/") as tally:
        alone = await measure(tally, server.process.pid, asyncio.sleep(SECONDS))
        print(f"a turn with no screen: {alone}", flush=True)
        screens = [
            asyncio.create_task(watch(server.port, code, host.cookie_header, reads=number >= 10))
            for number in range(SCREENS)
        ]
        await asyncio.sleep(2)
        watched = await measure(tally, server.process.pid, asyncio.sleep(SECONDS))
        print(f"with {SCREENS} screens, 10 of them not reading: {watched}", flush=True)
        for screen in screens:
            screen.cancel()
    return watched.p99_ms


async def _long_replay(server: Any) -> float:
    viewer = Visitor(server)
    recorded = server.python(_RECORD_THREE_HOURS.format(cookies=viewer.cookies))
    session, duration, inputs = recorded.split()

    def open_and_seek() -> None:
        took = []
        for path in ["", *(f"frames.json?window={window}" for window in range(0, 540, 27))]:
            start = time.perf_counter()
            assert viewer.get(f"/sessions/{session}/{path}").status == 200
            took.append((time.perf_counter() - start) * 1000)
        print(
            f"a replay of {int(duration) / 3_600_000:.1f} hours and {inputs} inputs opens in "
            f"{took[0]:.0f} ms and seeks in at most {max(took[1:]):.0f} ms"
        )

    async with crowd(server.port, device_cookies(server, 100), 5) as tally:
        during = await measure(tally, server.process.pid, asyncio.to_thread(open_and_seek))
    print(f"100 games meanwhile: {during}", flush=True)
    return during.p99_ms


def run() -> bool:
    with game_server() as server:
        worst = max(asyncio.run(_screens(server)), asyncio.run(_long_replay(server)))
    return target(f"p99 stays under {FRAME_MS} ms through both", met=worst < FRAME_MS)
