"""Runs Blockfall's command line, with a signal that ends each count before play at once.

A count that was simply shorter could be over before a test on a busy machine had looked at it.
For the same reason the room's own counts last until a test runs them out.
"""

import asyncio
import signal
from weakref import WeakSet

from blockfall_site.cli import main
from contests import bounds
from games.play.phases import Phase
from games.play.runner import Runner

_runners = WeakSet()
_hold = Runner.hold


def hold_and_remember(runner, keeper):
    _hold(runner, keeper)
    _runners.add(runner)


def end_counts():
    for runner in list(_runners):
        live = runner.keeper.live
        if live.phase is Phase.COUNTDOWN:
            live._countdown_ends = min(live._countdown_ends, runner._clock())
            runner._on_due()


def on_signal(*_):
    # The signal may have interrupted a session's own work.
    asyncio.get_running_loop().call_soon_threadsafe(end_counts)


if __name__ == "__main__":
    bounds.COUNT_SECONDS = bounds.CARD_SECONDS = 3600
    Runner.hold = hold_and_remember
    signal.signal(signal.SIGUSR1, on_signal)
    main()
