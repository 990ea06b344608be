"""Deletes old nights, and keeps a jump of the clock from ageing those in use."""

import asyncio
from datetime import datetime

from channels.db import database_sync_to_async
from django.db import transaction
from django.db.models import DateTimeField, F, Q

from contests.models import Contest, Night
from contests.models.nights import OPEN_WHILE_UNTOUCHED
from games.infrastructure.wall_clock import Jump
from games.models import GameSession

# SQLite has no queue for its write lock: a save that waits for it tries again now and then.
_REST_SECONDS = 0.02


@transaction.atomic
def follow_clock(jump: Jump) -> None:
    """Moves the times of the nights in use along with the clock, so that they grow no older.

    Times from before the server started are left alone: the clock may have been right then.
    """
    span = (max(jump.since, jump.at - OPEN_WHILE_UNTOUCHED), jump.at)
    in_use = Q(touched_at__range=span) | Q(played_at__range=span)
    nights = Night.objects.filter(in_use).lock_all()
    moved = Night.objects.filter(pk__in=[night.pk for night in nights])
    moved.update(version=F("version") + 1)
    for rows in [
        moved,
        Contest.objects.filter(night__in=nights),
        GameSession.objects.filter(turn__contest__night__in=nights),
    ]:
        for field in rows.model._meta.fields:
            if isinstance(field, DateTimeField):
                by_the_old_clock = {f"{field.name}__range": (jump.since, jump.at)}
                rows.filter(**by_the_old_clock).update(**{field.name: F(field.name) + jump.by})


async def delete_past_retention(now: datetime) -> None:
    """Deletes the nights that are past their retention period.

    It takes one at a time: a deleted club leaves years of them, and games still have to be saved.
    """
    while await database_sync_to_async(_delete_one)(now):  # noqa: ASYNC110
        await asyncio.sleep(_REST_SECONDS)


@transaction.atomic
def _delete_one(now: datetime) -> bool:
    """Deletes one night that is past its retention period. False if there is none."""
    due = Night.objects.past_retention(now)
    if not (night := due.first()):
        return False
    # Asked again under its lock, because a club may just have been given it.
    Night.objects.filter(pk=night.pk).lock_all()
    due.filter(pk=night.pk).delete()
    return True
