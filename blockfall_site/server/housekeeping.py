"""Backs up, and clears away what has expired. Each server does so itself, with no cron job."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import datetime
from functools import partial
from typing import TypeAlias

from channels.db import database_sync_to_async
from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from blockfall_site.backups import automatic
from blockfall_site.server.awake import keep_awake
from contests.clubs import filing
from contests.live.stopping import stop_turns_everywhere
from contests.nights import expiry as nights
from contests.people import regulars
from contests.setup import finals
from games.accounts import removal, watch
from games.infrastructure.retries import run_forever
from games.live import expiry
from games.live.hub import Hub

INTERVAL_SECONDS = 600

Chore: TypeAlias = Callable[[Hub, datetime], Awaitable[object]]


def _in_database(work: Callable[[datetime], object]) -> Chore:
    return lambda _, now: database_sync_to_async(work)(now)


CHORES: dict[str, Chore] = {
    "Backing up": lambda _, now: asyncio.to_thread(automatic.back_up_if_due, now, now),
    "Ending abandoned sessions": expiry.end_abandoned_sessions,
    "Stopping turns that are not due": lambda hub, _: stop_turns_everywhere(hub),
    "Updating finals": _in_database(lambda _: finals.update_waiting()),
    "Finishing deleted accounts": lambda *_: removal.finish_deleting(),
    "Deleting untouched sessions": _in_database(expiry.delete_untouched_sessions),
    "Letting idle turns go": _in_database(nights.let_idle_turns_go),
    "Forgetting old regulars": _in_database(regulars.forget_lost_devices),
    "Filing clubs' nights": _in_database(lambda _: filing.catch_up()),
    "Deleting old nights": lambda _, now: nights.delete_past_retention(now),
    "Deleting expired sign-ins": _in_database(lambda _: SessionStore.clear_expired()),
}


def keep_house(hub: Hub) -> None:
    """Each chore has a loop of its own, so that one which keeps failing holds up no other."""

    async def do(chore: Chore) -> None:
        await chore(hub, timezone.now())

    hub.relay.listen(removal.DELETIONS_TOPIC, lambda _: hub.spawn(removal.finish_deleting()))
    hub.spawn(keep_awake(hub))
    check_sign_ins = partial(watch.close_lapsed, hub)
    hub.spawn(run_forever("Checking sign-ins", check_sign_ins, rest=watch.INTERVAL_SECONDS))
    for name, chore in CHORES.items():
        hub.spawn(run_forever(name, partial(do, chore), rest=INTERVAL_SECONDS))
