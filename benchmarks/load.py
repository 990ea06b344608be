"""Live games beside a bare echo: CPU an input, a party's start, capacity and memory.

Redis's own CPU is not counted. Coming closer to the echo would mean merging the server's layers,
or saving less often than every second.
"""

import asyncio
import time
from statistics import median

import psutil

from benchmarks.bots import crowd, measure, party
from benchmarks.report import percentile, target
from benchmarks.servers import device_cookies, echo_server, game_server

# One whole cycle of the database saves, with the bots' arrivals spread so that they share it out.
GAME_SECONDS = 30
ARRIVAL_SECONDS = 30
STEP = 100
FRAME_MS = 17
PARTY_GAMES = 200
PARTY_ARRIVAL_SECONDS = 2
PARTY_SECONDS = 10


async def _cpu_ratio(count: int) -> float:
    """Both run at the same time, so that whatever else slows the machine slows both."""
    with game_server() as server, echo_server() as (echo_port, echo_pid):
        async with (
            crowd(server.port, device_cookies(server, count), ARRIVAL_SECONDS) as players,
            crowd(echo_port, [""] * count, 2) as echoes,
        ):
            games, echo = await asyncio.gather(
                measure(players, server.process.pid, asyncio.sleep(GAME_SECONDS)),
                measure(echoes, echo_pid, asyncio.sleep(GAME_SECONDS)),
            )
    print(f"{count} games: {games}\n{count} echoes beside them: {echo}", flush=True)
    return games.cpu_us_per_input / echo.cpu_us_per_input


async def _party(**settings: str) -> float:
    """Gives the worse p99 of two spells: while the games are opening, and afterwards."""
    with game_server(**settings) as server, echo_server() as (echo_port, echo_pid):
        worst = []
        for name, port, pid, cookies in [
            ("A party", server.port, server.process.pid, device_cookies(server, PARTY_GAMES)),
            ("The echo", echo_port, echo_pid, [""] * PARTY_GAMES),
        ]:
            began = time.monotonic()
            async with party(port, cookies, PARTY_ARRIVAL_SECONDS) as tally:
                took, opening = time.monotonic() - began, percentile(tally.answer_ms, 0.99)
                after = await measure(tally, pid, asyncio.sleep(PARTY_SECONDS))
            print(f"{name} opens in {took:.1f} s, at p99 {opening:.1f}; then {after}", flush=True)
            worst.append(max(opening, after.p99_ms))
    return worst[0]


async def _parties(name: str, **settings: str) -> bool:
    worst = max([await _party(**settings) for _ in range(6)])
    text = f"{name}, the worst p99 of six parties is {worst:.1f} ms; under {FRAME_MS}"
    return target(text, met=worst < FRAME_MS)


async def _games(count: int, settings: dict[str, str]) -> tuple[bool, float]:
    """Whether all got in and played smoothly, and the kilobytes that each added to the process."""
    with game_server(**settings) as server:
        process, cookies = psutil.Process(server.process.pid), device_cookies(server, count + 1)
        async with crowd(server.port, cookies[count:], 0):
            idle = process.memory_info().rss
        async with crowd(server.port, cookies[:count], ARRIVAL_SECONDS) as tally:
            result = await measure(tally, process.pid, asyncio.sleep(GAME_SECONDS))
            kilobytes = (process.memory_info().rss - idle) / count / 1000
    print(f"{count} games: {result}; {kilobytes:.0f} KB a game; {tally.queued} queued", flush=True)
    return result.p99_ms < FRAME_MS and not tally.queued, kilobytes


async def _capacity(name: str, wanted: int, **settings: str) -> bool:
    """From the wanted number: up in hundreds until it fails, or down until it holds."""
    print(name, flush=True)
    held: dict[int, bool] = {}
    count, kilobytes = wanted, 0.0
    while count and count not in held:
        held[count], added = await _games(count, settings)
        kilobytes = max(kilobytes, added)
        count += STEP if held[count] else -STEP
    most = max((count for count in held if held[count]), default=0)
    return all(
        [
            target(f"{most} games with p99 under {FRAME_MS} ms; {wanted}", met=most >= wanted),
            target(f"{kilobytes:.0f} KB a live game; at most 150", met=kilobytes <= 150),
        ]
    )


async def _run() -> bool:
    ratio = median([await _cpu_ratio(200) for _ in range(3)])
    return all(
        [
            target(f"CPU at 200 games is {ratio:.2f}x the echo's; 1.45x", met=ratio <= 1.45),
            await _parties("With Redis"),
            await _parties("Without Redis", REDIS_URL=""),
            await _capacity("With Redis", 600),
            await _capacity("Without Redis", 300, REDIS_URL=""),
        ]
    )


def run() -> bool:
    return asyncio.run(_run())
