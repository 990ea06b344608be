"""Bots that play over real sockets, five inputs a second each."""

import asyncio
import gc
import json
import random
import time
from collections import deque
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import repeat, starmap
from typing import Any

import psutil
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from benchmarks.report import percentile
from tests.support.strategy import plan

INPUT_GAP_SECONDS = 0.2


@dataclass
class Tally:
    answer_ms: list[float] = field(default_factory=list)
    rows: int = 0
    queued: int = 0


@dataclass(frozen=True)
class Measurement:
    inputs: int
    rows: int
    cpu_us_per_input: float
    p50_ms: float
    p99_ms: float
    worst_ms: float

    def __str__(self) -> str:
        return (
            f"{self.cpu_us_per_input:.0f} us of CPU an input; answers p50 {self.p50_ms:.1f}, "
            f"p99 {self.p99_ms:.1f}, worst {self.worst_ms:.0f} ms; "
            f"{self.inputs} inputs, {self.rows} rows cleared"
        )


async def open_socket(port: int, path: str, cookie: str) -> ClientConnection:
    return await connect(
        f"ws://127.0.0.1:{port}{path}",
        origin=Origin(f"http://127.0.0.1:{port}"),
        additional_headers={"Cookie": cookie},
        compression=None,
        ping_interval=None,
        proxy=None,
    )


class Bot:
    """Against the echo it sends the same messages at the same rate, with no game to follow."""

    def __init__(self, socket: ClientConnection, tally: Tally, state: Any = None) -> None:
        self._socket = socket
        self._tally = tally
        self.state: dict[str, Any] = state or {"placed": 0, "lines": 0}
        self._shown: deque[tuple[float, str, int]] = deque(maxlen=100)
        self._last_heard = 0.0
        self._unanswered: deque[tuple[int, float]] = deque()

    async def play(self, next_at: float, gaps: Iterable[float] = repeat(INPUT_GAP_SECONDS)) -> None:
        await self._send(type="ping")
        moves: list[str] = []
        seq = planned_for = 0
        for gap in gaps:
            next_at += gap
            await asyncio.sleep(next_at - time.monotonic())
            state = self.state
            if state.get("phase") in {"over", "paused", "ready"}:
                await self._send(type="new" if state["phase"] == "over" else "resume")
                continue
            if not moves or planned_for != state["placed"]:
                moves = plan(state["board"], state["active"]) if "board" in state else ["left"]
                planned_for = state["placed"]
            seq += 1
            self._unanswered.append((seq, time.perf_counter()))
            await self._send(type="input", seq=seq, piece=planned_for, action=moves.pop(0))

    async def listen(self) -> None:
        async for text in self._socket:
            now, message = time.perf_counter(), json.loads(text)
            self._tally.queued += message.get("code") == "busy"
            self._tally.rows += len(message.get("cleared", ()))
            self.state.update(message)
            self._last_heard = now
            if "score" in message:
                self._shown.append((now, self.state["session"], message["score"]))
            answered = message.get("ack") or message.get("seq", 0)
            while self._unanswered and self._unanswered[0][0] <= answered:
                self._tally.answer_ms.append((now - self._unanswered.popleft()[1]) * 1000)
        raise ConnectionError("the server closed a bot's socket")

    def played_since(self, restored: dict[str, Any]) -> float:
        """How long before its last message this bot was shown points that `restored` lacks."""
        session, score = restored["session"], restored["score"]
        lost = (at for at, of, points in self._shown if of == session and points > score)
        return (self._last_heard - next(lost, self._last_heard)) * 1000

    async def _send(self, **message: object) -> None:
        await self._socket.send(json.dumps(message))


def _uneven_gaps(seed: int) -> Iterator[float]:
    chance = random.Random(seed)
    while True:
        yield chance.uniform(0.5, 1.5) * INPUT_GAP_SECONDS


@asynccontextmanager
async def crowd(
    port: int, cookies: list[str], arrive_over: float, path: str = "/ws/play/fall/"
) -> AsyncIterator[Tally]:
    tally, start = Tally(), time.monotonic()
    sockets, tasks = [], []
    for number, cookie in enumerate(cookies):
        await asyncio.sleep(start + arrive_over * number / len(cookies) - time.monotonic())
        sockets.append(await open_socket(port, path, cookie))
        bot = Bot(sockets[-1], tally)
        # Each has its own moment in the cycle, as people who do not play in step would.
        beat = time.monotonic() + number * 0.618 % 1 * INPUT_GAP_SECONDS
        tasks += [asyncio.create_task(bot.listen()), asyncio.create_task(bot.play(beat))]
    await asyncio.sleep(1)
    yield tally
    await _stop(tasks, sockets)


@asynccontextmanager
async def party(port: int, cookies: list[str], arrive_over: float) -> AsyncIterator[Tally]:
    """Bots with uneven gaps. It yields once the last has its first piece."""
    tally = Tally()
    sockets: list[ClientConnection] = []
    tasks: list[asyncio.Task[None]] = []

    async def arrive(number: int, cookie: str) -> None:
        await asyncio.sleep(arrive_over * number / len(cookies))
        sockets.append(socket := await open_socket(port, "/ws/play/fall/", cookie))
        state: dict[str, Any] = {}
        # The echo needs no cookie, and sends no state.
        while cookie and "board" not in state:
            state = json.loads(await socket.recv())
        bot = Bot(socket, tally, state)
        playing = bot.play(time.monotonic(), _uneven_gaps(number))
        tasks.extend([asyncio.create_task(bot.listen()), asyncio.create_task(playing)])

    gc.disable()
    await asyncio.gather(*starmap(arrive, enumerate(cookies)))
    yield tally
    await _stop(tasks, sockets)


async def _stop(tasks: list[asyncio.Task[None]], sockets: list[ClientConnection]) -> None:
    for task in tasks:
        if task.done():
            task.result()
        task.cancel()
    await asyncio.gather(*(socket.close() for socket in sockets))


async def measure(tally: Tally, pid: int, during: Any) -> Measurement:
    """What the server spends, and how quickly it answers, until `during` has been awaited."""
    server = psutil.Process(pid)
    # A collection in this process would be counted as the server's slowness.
    gc.disable()
    tally.answer_ms, tally.rows = [], 0
    before = sum(server.cpu_times()[:2])
    await during
    spent, answers = sum(server.cpu_times()[:2]) - before, tally.answer_ms.copy()
    gc.enable()
    return Measurement(
        len(answers),
        tally.rows,
        spent / len(answers) * 1e6,
        percentile(answers, 0.5),
        percentile(answers, 0.99),
        max(answers),
    )
