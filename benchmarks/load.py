"""Live games beside a bare echo: CPU for each input, games for each process, memory for each game."""

import asyncio

import psutil

from benchmarks.bots import Measurement, crowd, measure
from benchmarks.report import target
from benchmarks.servers import device_cookies, echo_server, game_server

# One whole cycle of the database saves, with the bots' arrivals spread so that they share it out.
GAME_SECONDS = 30
ARRIVAL_SECONDS = 30
ECHO_SECONDS = 10
CROWDS = (200, 400, 600, 800, 1000)
FRAME_MS = 17


async def _echo(count: int) -> Measurement:
    with echo_server() as (port, pid):
        async with crowd(port, [""] * count, 2) as tally:
            result = await measure(tally, pid, asyncio.sleep(ECHO_SECONDS))
    print(f"{count} echoes: {result}", flush=True)
    return result


async def _games(count: int) -> tuple[Measurement, float]:
    """Also gives the kilobytes that each game added to the process."""
    with game_server() as server:
        process, cookies = psutil.Process(server.process.pid), device_cookies(server, count + 1)
        async with crowd(server.port, cookies[count:], 0):
            idle = process.memory_info().rss
        async with crowd(server.port, cookies[:count], ARRIVAL_SECONDS) as tally:
            result = await measure(tally, process.pid, asyncio.sleep(GAME_SECONDS))
            kilobytes = (process.memory_info().rss - idle) / count / 1000
    print(f"{count} games: {result}; {kilobytes:.0f} KB a game", flush=True)
    return result, kilobytes


async def _run() -> bool:
    before = await _echo(CROWDS[0])
    games, kilobytes = await _games(CROWDS[0])
    after = await _echo(CROWDS[0])
    ratio = 2 * games.cpu_us_per_input / (before.cpu_us_per_input + after.cpu_us_per_input)
    held = CROWDS[0] if games.p99_ms < FRAME_MS else 0
    for count in CROWDS[1:]:
        if (await _games(count))[0].p99_ms >= FRAME_MS:
            break
        held = count
    return all(
        [
            target(f"CPU at 200 games is {ratio:.2f}x the echo's; at most 1.7x", met=ratio <= 1.7),
            target(f"{held} games with p99 under {FRAME_MS} ms; at least 400", met=held >= 400),
            target(f"{kilobytes:.0f} KB a live game; at most 150", met=kilobytes <= 150),
        ]
    )


def run() -> bool:
    return asyncio.run(_run())
