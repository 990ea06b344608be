"""The ranking screen: its frames on a slow television, its memory, and what watchers cost."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager
from typing import Any

import psutil
from playwright.sync_api import expect, sync_playwright

from benchmarks.bots import crowd, measure
from benchmarks.neighbours import watch
from benchmarks.report import percentile, target
from benchmarks.servers import game_server
from tests.browser import tour
from tests.support.chromium import Device, launch
from tests.support.remote import Visitor

THROTTLE, FRAME_SECONDS, SLOWEST_FRAME_MS = 6, 60, 33
CONTESTS, WARM_UP_CONTESTS = 30, 10
WATCHERS, SPELLS, SPELL_SECONDS = 50, 8, 15
# A sixteenth of a screen frame: nobody could feel less.
UNMOVED_MS = 1.0

_TIME_FRAMES = """(seconds) => new Promise((resolve) => {
    const times = [];
    requestAnimationFrame(function note(now) {
        times.push(now);
        if (now - times[0] < seconds * 1000) requestAnimationFrame(note);
        else resolve(times.slice(1).map((time, before) => time - times[before]));
    });
})"""


def _last_turn_of_eight(server: Any) -> tuple[Visitor, str, str]:
    """Seven have played for several minutes each, so the eighth always has a rival."""
    host = Visitor(server)
    contest = host.start_contest([*tour.FRIENDS, "Ida", "Raj"], game="fall", speed="relaxed")
    code = host.get(f"{contest}standings.json").json()["code"]
    tour.record_turns(server, code, [30, 60, 100, 200, 300, 400, 600])
    return host, contest, code


def time_frames(page: Any, seconds: float) -> list[float]:
    return list(page.evaluate(_TIME_FRAMES, seconds))


@contextmanager
def in_background(bots: Callable[[], AbstractAsyncContextManager[object]]) -> Iterator[None]:
    """Playwright has this thread's event loop."""
    done = threading.Event()

    async def play() -> None:
        async with bots():
            await asyncio.to_thread(done.wait)

    thread = threading.Thread(target=lambda: asyncio.run(play()))
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _frames(browser: Any, server: Any) -> bool:
    host, contest, code = _last_turn_of_eight(server)
    television = Device(browser, server.port, "television", touch=False)
    page = television.page
    page.goto(f"/tv/{code}/")
    television.context.new_cdp_session(page).send(
        "Emulation.setCPUThrottlingRate", {"rate": THROTTLE}
    )
    with in_background(lambda: crowd(server.port, [host.cookie_header], 0, f"/ws{contest}play/")):
        expect(page.locator("#chase")).not_to_be_empty()
        gaps = time_frames(page, FRAME_SECONDS)
    television.context.close()
    p50, p95, p99 = (percentile(gaps, share) for share in (0.5, 0.95, 0.99))
    print(f"{len(gaps)} frames: p50 {p50:.1f}, p95 {p95:.1f}, p99 {p99:.1f} ms")
    return target(f"p95 is under {SLOWEST_FRAME_MS} ms at {THROTTLE}x", met=p95 < SLOWEST_FRAME_MS)


def _memory(browser: Any, server: Any) -> bool:
    host, television = Visitor(server), Device(browser, server.port, "television-720", touch=False)
    contest = host.start_contest(turn_pieces=10)
    page, samples = television.page, []
    page.goto(f"/tv/{host.get(f'{contest}standings.json').json()['code']}/")
    tools = television.context.new_cdp_session(page)
    for number in range(1, CONTESTS + 1):
        for _ in range(2):
            socket = host.play(f"/ws{contest}play/")
            socket.command("resume", "playing")
            for _ in range(10):
                socket.place(1)
                page.wait_for_timeout(80)
            socket.until(phase="over")
        expect(page.locator(".winner h2")).to_be_visible()
        host.close()
        if number in {WARM_UP_CONTESTS, CONTESTS}:
            tools.send("HeapProfiler.collectGarbage")
            counts = tools.send("Memory.getDOMCounters")
            heap = tools.send("Runtime.getHeapUsage")["usedSize"] / 1e6
            rss = psutil.Process(server.process.pid).memory_info().rss / 1e6
            samples.append((heap, counts["nodes"], counts["jsEventListeners"], rss))
            print(
                f"after {number} contests: {heap:.2f} MB of heap, {counts['nodes']} nodes and "
                f"{counts['jsEventListeners']} listeners; the server has {rss:.0f} MB",
                flush=True,
            )
        contest = host.post(f"{contest}rematch/").headers["Location"]
    television.context.close()
    flat = all(late <= 1.1 * early for early, late in zip(*samples, strict=True))
    return target("none of them has grown by more than a tenth", met=flat)


async def _watchers(server: Any) -> bool:
    host, contest, code = _last_turn_of_eight(server)
    answers: dict[int, list[float]] = {0: [], WATCHERS: []}
    async with crowd(server.port, [host.cookie_header], 0, f"/ws{contest}play/") as tally:
        await asyncio.sleep(3)
        # In turns, so that whatever else slows the machine slows both.
        for count in [0, WATCHERS] * SPELLS:
            screens = [
                asyncio.create_task(watch(server.port, code, "", reads=True)) for _ in range(count)
            ]
            await asyncio.sleep(2)
            await measure(tally, server.process.pid, asyncio.sleep(SPELL_SECONDS))
            answers[count] += tally.answer_ms
            for screen in screens:
                screen.cancel()
    for count, times in answers.items():
        p50, p99 = percentile(times, 0.5), percentile(times, 0.99)
        print(f"{count} watchers: {len(times)} answers, p50 {p50:.1f}, p99 {p99:.1f} ms")
    moved = percentile(answers[WATCHERS], 0.99) - percentile(answers[0], 0.99)
    return target(
        f"they move p99 by {moved:+.1f} ms; at most {UNMOVED_MS}", met=moved <= UNMOVED_MS
    )


def run() -> bool:
    with game_server() as server:
        with sync_playwright() as playwright:
            browser = launch(playwright)
            met = [_frames(browser, server), _memory(browser, server)]
        met.append(asyncio.run(_watchers(server)))
    return all(met)
