import asyncio
import time
from collections.abc import Callable


class Clock:
    """A monotonic clock in whole milliseconds, with alarms on the event loop."""

    def __call__(self) -> int:
        return time.monotonic_ns() // 1_000_000

    def alarm(self, delay: int, ring: Callable[[], None]) -> asyncio.TimerHandle:
        # One more, so that rounding cannot make it ring before the clock has got there.
        return asyncio.get_running_loop().call_later((delay + 1) / 1000, ring)
