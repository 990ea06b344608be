"""Lets sockets open their sessions a few at a time, and holds newcomers back from a full server."""

import asyncio
import time
from collections import deque
from collections.abc import Sized
from contextlib import nullcontext

# More keep the database's threads so busy that games in play have to wait for the GIL.
NEWCOMERS_AT_ONCE = 2
# They come in numbers after a restart, when no game is in play and all are waiting.
RETURNING_AT_ONCE = 8
# With fewer sockets, a busy moment has some other cause than their number.
CROWD = 100
# Past this share of its time at work, the event loop keeps some answers waiting for over a frame.
FULL_AT = 0.7
# Well below that, or every quiet moment would let in more, and none of them would leave.
ROOM_AT = 0.5

_SAMPLE_SECONDS = 0.1
_SAMPLES = 6


class GoneError(Exception):
    """The page closed its socket while it waited, so no session should be opened for it."""


class Arrival:
    """One socket's attempt at opening. With no socket behind it, it never gives up."""

    def __init__(self) -> None:
        self.gone = False
        self.place: asyncio.Semaphore | None = None

    def check_wanted(self) -> None:
        if self.gone:
            raise GoneError

    def make_way(self) -> None:
        """Frees this arrival's place for the next. Call when done, or before an idle wait."""
        if self.place:
            self.place.release()
            self.place = None


class Load:
    """Whether the server is full, going by how much of the last half second its loop has worked."""

    def __init__(self) -> None:
        self.samples: deque[tuple[float, float]] = deque(maxlen=_SAMPLES)
        self.is_full = False

    def note(self, now: float, worked: float, *, queueing: bool) -> None:
        self.samples.append((now, worked))
        if len(self.samples) == _SAMPLES:
            then, worked_then = self.samples[0]
            # With nobody queueing, one busy moment must not hold newcomers back for long.
            limit = ROOM_AT if self.is_full and queueing else FULL_AT
            self.is_full = worked - worked_then > limit * (now - then)


class AdmissionQueue:
    def __init__(self, sockets: Sized) -> None:
        self._sockets = sockets
        self._for_newcomers = asyncio.Semaphore(NEWCOMERS_AT_ONCE)
        self._for_returning = asyncio.Semaphore(RETURNING_AT_ONCE)
        self._front_of_queue = asyncio.Lock()
        self._load = Load()

    @property
    def is_crowded(self) -> bool:
        return len(self._sockets) >= CROWD

    @property
    def is_full(self) -> bool:
        return self._load.is_full

    async def admit(self, arrival: Arrival, *, newcomer: bool) -> None:
        """Waits for a place to open a session. Newcomers queue in order; reconnects bypass them."""
        if not self._load.samples:
            self._sample()
        async with self._front_of_queue if newcomer else nullcontext():
            while newcomer and self.is_full:  # noqa: ASYNC110
                await asyncio.sleep(_SAMPLE_SECONDS)
            places = self._for_newcomers if newcomer else self._for_returning
            await places.acquire()
            arrival.place = places

    def _sample(self) -> None:
        if not self.is_crowded:
            self._load = Load()
            return
        queueing = self._front_of_queue.locked()
        self._load.note(time.monotonic(), time.thread_time(), queueing=queueing)
        asyncio.get_running_loop().call_later(_SAMPLE_SECONDS, self._sample)
