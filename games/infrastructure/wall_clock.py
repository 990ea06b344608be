"""Notices that the computer's clock has been set while the server runs."""

import sys
import time
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

LEAST_JUMP = timedelta(minutes=10)


class Jump(NamedTuple):
    since: datetime
    """The last accepted reading, since when the clock had run steadily."""
    at: datetime
    """What the clock would say now if it had not been set."""
    by: timedelta


class _Reading(NamedTuple):
    wall: datetime
    uptime: float


_accepted: _Reading | None = None


def uptime() -> float:
    """Seconds on a clock that nobody can set, and that keeps counting while the computer sleeps."""
    if sys.platform == "win32":
        return time.monotonic()
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))


def accept() -> None:
    """Accepts the clock's present reading as correct, and measures later jumps from it."""
    global _accepted  # noqa: PLW0603
    _accepted = _Reading(timezone.now(), uptime())


def jump() -> Jump | None:
    """The clock's jump since `accept` was last called, or None if it is under `LEAST_JUMP`."""
    if (accepted := _accepted) is None:
        return None
    expected = accepted.wall + timedelta(seconds=uptime() - accepted.uptime)
    by = timezone.now() - expected
    return Jump(accepted.wall, expected, by) if abs(by) >= LEAST_JUMP else None


def now() -> datetime:
    """The time to judge ages by. A jump forward counts only once it has been accepted."""
    wall = timezone.now()
    return min(wall, pending.at) if (pending := jump()) else wall
