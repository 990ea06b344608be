"""Keeps the computer from sleeping while it is needed. Nobody touches a host's laptop all night."""

import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import datetime, timedelta

from django.utils import timezone
from wakepy import keep

from contests.models import Night
from contests.models.nights import NEW_NIGHT_AFTER
from games.infrastructure.retries import run_forever
from games.live.activity import being_played
from games.live.hub import Hub
from games.models import GameSession

logger = logging.getLogger(__name__)

# A computer that has long been idle would otherwise fall asleep between two rounds.
LINGER = timedelta(minutes=15)
_CHECK_SECONDS = 10


def is_needed(now: datetime) -> bool:
    live_nights = Night.objects.open(now).filter(played_at__gt=now - NEW_NIGHT_AFTER)
    return live_nights.exists() or GameSession.objects.filter(being_played()).exists()


class WakeLock:
    """Keeps the computer awake until `LINGER` after it was last needed.

    Use it from one worker thread: wakepy needs that, and blocks while it talks to the desktop.
    """

    def __init__(self, now: datetime) -> None:
        # Starting counts as use, so a failure is told while the host is reading the terminal.
        self._last_needed = now
        self._held: ExitStack | None = None
        self._told = False

    def update(self, now: datetime, *, needed: bool) -> None:
        if needed:
            self._last_needed = now
        if abs(now - self._last_needed) > LINGER:
            self.release()
        elif self._held is None:
            self._held = ExitStack()
            if not (self._held.enter_context(keep.running(on_fail="pass")).active or self._told):
                self._told = True
                logger.warning(
                    "This computer cannot be kept awake from here. If it sleeps when idle, turn "
                    "that off in its power settings."
                )

    def release(self) -> None:
        held, self._held = self._held, None
        if held:
            held.close()


async def keep_awake(hub: Hub) -> None:
    lock = WakeLock(timezone.now())

    async def check() -> None:
        now = timezone.now()
        needed = await hub.read(is_needed, now)
        await hub.loop.run_in_executor(thread, lambda: lock.update(now, needed=needed))

    with ThreadPoolExecutor(1, "awake") as thread:
        try:
            await run_forever("Keeping the computer awake", check, rest=_CHECK_SECONDS)
        finally:
            thread.submit(lock.release)
