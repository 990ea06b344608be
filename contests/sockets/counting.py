"""Ends a night's countdown on time, for as long as a socket on this server follows the night."""

import asyncio
from contextlib import suppress

from django.core.exceptions import ValidationError
from django.http import Http404

from contests.hosting import actions, waiting
from contests.nights import counts
from contests.nights.changing import changing
from contests.nights.state import NightState
from games.infrastructure import wall_clock
from games.infrastructure.retries import run_forever
from games.live.hub import Hub

# The event loop's clock and the wall's differ a little, and coming early would do nothing.
_LEEWAY_SECONDS = 0.02


class CountTimer:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._state: NightState | None = None
        self._has_news = asyncio.Event()
        self._is_new = True
        self.stop = hub.spawn(run_forever("Keeping a count", self._step)).cancel

    def follow(self, state: NightState | None) -> None:
        self._state = state
        self._has_news.set()

    async def _step(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(self._seconds_left()):
                await self._has_news.wait()
        self._has_news.clear()
        if not (state := self._state):
            return
        night = state.night
        # A count that nobody was here to see, as during a restart, begins again.
        begins_again = self._is_new and night.count_ends_at is not None
        if begins_again or not counts.is_up_to_date(night, state.scoreboard):
            await self._hub.write(_settle, night.pk, begins_again)
            self._done_with(state)
        elif night.count_ends_at and night.count_ends_at <= wall_clock.now():
            await self._hub.write(_run_out, state)
            self._done_with(state)
        self._is_new = False

    def _done_with(self, state: NightState) -> None:
        """Drops a state that has just been acted on. The night's newer version will follow."""
        if self._state is state:
            self._state = None

    def _seconds_left(self) -> float | None:
        if not (self._state and (ends_at := self._state.night.count_ends_at)):
            return None
        return max(0, (ends_at - wall_clock.now()).total_seconds()) + _LEEWAY_SECONDS


def _settle(night_id: int, afresh: bool) -> None:
    with suppress(Http404), changing(night_id, affects_results=False) as night:
        night.count_ends_at = None if afresh else night.count_ends_at


def _run_out(state: NightState) -> None:
    """Acts on an expired countdown, unless another server has or the player has just come."""
    with suppress(ValidationError, Http404):
        if state.scoreboard:
            actions.perform(state.scoreboard.contest, waiting.run_out, host=None)
