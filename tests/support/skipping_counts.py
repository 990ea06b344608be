"""Runs Blockfall's command line, with a signal that ends each count before play at once.

A count that was simply shorter could be over before a test on a busy machine had looked at it.
For the same reason the room's own counts last until a test runs them out, and a page
may be silent for any time unless a test is about silence: such a machine stops for seconds.
"""

import asyncio
import os
import signal
from pathlib import Path
from weakref import WeakSet

from blockfall_site.cli import main
from contests import bounds
from contests.rules import party
from games.play import session
from games.play.phases import Phase
from games.play.runner import Runner

_runners = WeakSet()
_hold = Runner.hold
_SILENCE_MS = session.SILENCE_MS


def hold_and_remember(runner, owned):
    _hold(runner, owned)
    _runners.add(runner)


def end_counts():
    for runner in list(_runners):
        live = runner.owned.live
        if live.phase is Phase.COUNTDOWN:
            live._countdown_ends = min(live._countdown_ends, runner._clock())
            runner._on_due()


def follow_silence_file():
    session.SILENCE_MS = _SILENCE_MS if Path("minds-silence").exists() else 3_600_000
    for runner in list(_runners):
        runner._on_due()


def on_signal(number, work):
    # The signal may have interrupted a session's own work.
    signal.signal(number, lambda *_: asyncio.get_running_loop().call_soon_threadsafe(work))


if __name__ == "__main__":
    bounds.COUNT_SECONDS = bounds.CARD_SECONDS = 3600
    # For tests that stop to check pages in the middle of a party's round.
    if "LONG_ROUNDS" in os.environ:
        party.round_seconds = lambda _turns_in_a_row: 600
    Runner.hold = hold_and_remember
    follow_silence_file()
    on_signal(signal.SIGUSR1, end_counts)
    on_signal(signal.SIGUSR2, follow_silence_file)
    main()
