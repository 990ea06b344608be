"""Clears away what has expired. Each server does this by itself, so there is no cron job."""

import asyncio
import logging
from datetime import datetime

from channels.db import database_sync_to_async
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error as DatabaseError
from django.utils import timezone

from contests.models import Contest
from contests.settling import settle_all
from games.live import expiry
from games.live.hub import Hub

logger = logging.getLogger(__name__)

INTERVAL_SECONDS = 600


async def tidy(hub: Hub, now: datetime) -> None:
    await expiry.end_abandoned_sessions(hub, now)
    await settle_all(hub)
    await database_sync_to_async(_delete_expired)(now)


def _delete_expired(now: datetime) -> None:
    expiry.delete_untouched_sessions(now)
    Contest.objects.past_retention(now).delete()
    SessionStore.clear_expired()


async def keep_house(hub: Hub) -> None:
    while True:
        try:
            await tidy(hub, timezone.now())
        except DatabaseError as error:
            logger.warning("Housekeeping will try again later: %s", error)
        await asyncio.sleep(INTERVAL_SECONDS)
