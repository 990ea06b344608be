"""Whether a very long night's pages stay quick, and whether guests reading them slow a turn."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median
from typing import Any

from benchmarks.bots import crowd, measure
from benchmarks.load import FRAME_MS
from benchmarks.report import target
from benchmarks.servers import game_server
from tests.support.remote import Visitor

CONTESTS, PLAYERS, PIECES = 50, 8, 40
GUESTS = 6
PAGE_SECONDS = 0.5
SECONDS = 120
# Not a multiple of the gap between inputs, or the two would keep in step.
REST_SECONDS = 0.47

_RECORD = """
from django.conf import settings
from contests.live import playing
from contests.setup import starting
from games.web.devices import device_in
from tests.support import records, strategy
# Outside a server, each announcement would connect to Redis afresh.
settings.REDIS_URL = ""
host = device_in({cookies!r})
names = [f"Player {{number}}" for number in range({players})]
contest = records.contest(host, names, "fall", turn_pieces={pieces}, even_out=True)
for number in range({contests}):
    contest = starting.rematch(contest, host) if number else contest
    for place in range({players}):
        session = playing.due_turn(contest.pk, host).session
        replay = strategy.well_played(seed=session.seed, pieces={pieces} - (place + number) % 9)
        records.store(session, replay)
print(contest.get_absolute_url(), contest.code)
"""


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _get(visitor: Any, path: str) -> None:
    assert visitor.get(path).status == 200, path


def _slowest_page(server: Any, host: Any, contest: str, code: str) -> float:
    """Each is first asked for from a server that has just started, with nothing in its cache."""
    form = {"players": ["Player 0", "Player 1"], "game": "fall", "turn_pieces": PIECES}
    pages: dict[str, Callable[[], object]] = {
        "the night's results and replays": partial(_get, host, f"{contest}night/"),
        "a contest's results": partial(_get, host, contest),
        "the guests' results": partial(_get, host, f"/tv/{code}/results/"),
        "night.json": partial(_get, host, f"/tv/{code}/night.json"),
        "the host's tools": partial(_get, host, f"{contest}tools/"),
        "the question before the end": partial(_get, host, f"{contest}end-night/"),
        "the forecast": partial(host.post, "/contests/new/forecast/", even_out="on", **form),
        "a screen's first message": lambda: host.open(f"/ws/tv/{code}/").receive(),
        "Play again": partial(host.post, f"{contest}rematch/"),
    }
    slowest = 0.0
    for name, ask in pages.items():
        server.terminate()
        server.start()
        # Whichever page comes first also pays for loading Django's routes and templates.
        _get(host, "/contests/new/")
        first, *later = (_seconds(ask) for _ in range(6))
        print(f"{name}: {first:.2f} s at first, then {median(later):.2f} s", flush=True)
        slowest = max(slowest, first, *later)
    return slowest


async def _p99_beside_guests(server: Any, host: Any, code: str) -> float:
    guests = [Visitor(server) for _ in range(GUESTS)]
    waits: list[float] = []
    contest = host.start_contest(game="fall", speed="relaxed")

    def open_results_together() -> None:
        openings = [partial(_get, guest, f"/tv/{code}/results/") for guest in guests]
        until = time.monotonic() + SECONDS
        with ThreadPoolExecutor(GUESTS) as threads:
            while time.monotonic() < until:
                # After any change the server has to work the page out afresh.
                host.post(f"{contest}head-start/", name="Bo", points=len(waits))
                waits.append(max(threads.map(_seconds, openings)))
                time.sleep(REST_SECONDS)

    async with crowd(server.port, [host.cookie_header], 0, f"/ws{contest}play/") as tally:
        alone = await measure(tally, server.process.pid, asyncio.sleep(SECONDS / 4))
        print(f"a turn alone: {alone}", flush=True)
        beside = await measure(tally, server.process.pid, asyncio.to_thread(open_results_together))
    print(f"while {GUESTS} guests open the results over and over: {beside}")
    print(f"the last of the {GUESTS} waits {median(waits):.2f} s", flush=True)
    return beside.p99_ms


def record(server: Any, host: Any) -> list[str]:
    """Gives the address of the night's last contest, and its code."""
    sizes = {"contests": CONTESTS, "players": PLAYERS, "pieces": PIECES}
    return str(server.python(_RECORD.format(cookies=host.cookies, **sizes))).split()


def run() -> bool:
    with game_server() as server:
        host = Visitor(server)
        contest, code = record(server, host)
        slowest = _slowest_page(server, host, contest, code)
        p99 = asyncio.run(_p99_beside_guests(server, host, code))
    quick = target(f"each page answers in under {PAGE_SECONDS} s", met=slowest < PAGE_SECONDS)
    return target(f"the player's p99 stays under {FRAME_MS} ms", met=p99 < FRAME_MS) and quick
