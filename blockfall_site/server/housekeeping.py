"""Backs up, and clears away what has expired. Each server does so itself, with no cron job."""

import logging
from collections.abc import Awaitable, Callable
from datetime import datetime
from functools import partial
from typing import TypeAlias

from channels.db import database_sync_to_async
from django.contrib.sessions.models import Session

from blockfall_site.backups import automatic
from blockfall_site.server import trusted_time
from blockfall_site.server.awake import keep_awake
from contests.nights import expiry as nights
from contests.nights import network
from contests.nights.changing import settle_leftovers
from contests.people import regulars
from games.accounts import removal, watch
from games.infrastructure import wall_clock
from games.infrastructure.retries import run_forever
from games.live import expiry
from games.live.dead_servers import LOOK_EVERY_SECONDS, DeadServers
from games.live.hub import Hub

logger = logging.getLogger(__name__)

INTERVAL_SECONDS = 600

Chore: TypeAlias = Callable[[Hub, datetime], Awaitable[object]]


def _in_database(work: Callable[[datetime], object]) -> Chore:
    return lambda _, now: database_sync_to_async(work)(now)


def _by_trusted_time(chore: Chore) -> Chore:
    """Runs a chore with the trusted time as `now`, so that a wrong clock does no lasting harm."""

    async def cautious(hub: Hub, now: datetime) -> object:
        return await chore(hub, await database_sync_to_async(trusted_time.trusted)(now))

    return cautious


def _back_up(now: datetime) -> None:
    automatic.back_up_if_due(now, trusted_time.trusted(now))


def _delete_expired_sign_ins(now: datetime) -> None:
    Session.objects.filter(expire_date__lt=now).delete()


CHORES: dict[str, Chore] = {
    "Backing up": lambda _, now: database_sync_to_async(_back_up, thread_sensitive=False)(now),
    "Ending abandoned sessions": _by_trusted_time(expiry.end_abandoned_sessions),
    "Finishing deleted accounts": lambda *_: removal.finish_deleting(),
    "Deleting untouched sessions": _by_trusted_time(_in_database(expiry.delete_untouched_sessions)),
    "Forgetting old regulars": _by_trusted_time(_in_database(regulars.forget_lost_devices)),
    "Deleting old nights": _by_trusted_time(lambda _, now: nights.delete_past_retention(now)),
    "Deleting expired sign-ins": _by_trusted_time(_in_database(_delete_expired_sign_ins)),
}


async def follow_clock(hub: Hub) -> None:
    if jump := wall_clock.jump():
        await hub.write(nights.follow_clock, jump)
        wall_clock.accept()
        logger.warning("The clock has been set by %s. The nights in use have followed it.", jump.by)


def keep_house(hub: Hub) -> None:
    """Starts the background jobs, each in its own loop, so that a failing one holds up no other."""

    async def do(chore: Chore) -> None:
        await chore(hub, wall_clock.now())

    wall_clock.accept()
    looks: dict[str, Callable[[], Awaitable[None]]] = {
        "Following the clock": partial(follow_clock, hub),
        "Freeing a dead server's turns": DeadServers(hub).free_their_turns,
        "Settling nights": partial(settle_leftovers, hub),
    }
    for name, look in looks.items():
        hub.spawn(run_forever(name, look, rest=LOOK_EVERY_SECONDS))
    look_at_network = partial(network.Network.look, hub)
    hub.spawn(run_forever("Reading the address", look_at_network, rest=network.LOOK_EVERY_SECONDS))
    note_reading = partial(do, _in_database(trusted_time.note_reading))
    hub.spawn(run_forever("Reading the clock", note_reading, rest=INTERVAL_SECONDS))
    hub.relay.listen(removal.DELETIONS_TOPIC, lambda _: hub.spawn(removal.finish_deleting()))
    hub.spawn(keep_awake(hub))
    check_sign_ins = partial(watch.close_lapsed, hub)
    hub.spawn(run_forever("Checking sign-ins", check_sign_ins, rest=watch.INTERVAL_SECONDS))
    for name, chore in CHORES.items():
        hub.spawn(run_forever(name, partial(do, chore), rest=INTERVAL_SECONDS))
