"""The time used to decide what is old enough to delete. It ignores recent jumps of the clock.

A server that was off for a month and a clock that is a month fast look the same. So such a gap
counts only once the clock has kept to it for a week, and the server has run for an hour.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Max

from blockfall_site.models import ClockGap, LastRun
from games.models import GameSession

LEAST_GAP = timedelta(hours=1)
DOUBTED_FOR = timedelta(days=7)
# Housekeeping reads the clock every ten minutes.
DOUBTED_FOR_READINGS = 6


def last_run(now: datetime) -> LastRun:
    """The `LastRun` row. If there is none, it is created with the time of the latest save."""
    if found := LastRun.objects.first():
        return found
    saved_at = GameSession.objects.aggregate(latest=Max("saved_at"))["latest"]
    return LastRun.objects.get_or_create({"seen_at": saved_at or now}, pk=1)[0]


@transaction.atomic
def note_reading(now: datetime) -> None:
    last, gaps = LastRun.objects.select_for_update().get(pk=last_run(now).pk), ClockGap.objects
    if now - last.seen_at > LEAST_GAP:
        gaps.create(start=last.seen_at, end=now)
    # The clock has been set back into or before these gaps.
    gaps.filter(start__gte=now).delete()
    gaps.filter(end__gt=now).update(end=now, readings_since=0)
    gaps.filter(end__lt=now - DOUBTED_FOR, readings_since__gte=DOUBTED_FOR_READINGS).delete()
    gaps.update(readings_since=F("readings_since") + 1)
    last.seen_at = now
    last.save(update_fields=["seen_at"])


def trusted(now: datetime) -> datetime:
    # Read first: a gap that is recorded in between then counts twice, which is the safe side.
    last = LastRun.objects.first()
    doubted = sum((gap.end - gap.start for gap in ClockGap.objects.all()), timedelta())
    has_jumped = last and now - last.seen_at > LEAST_GAP
    return (last.seen_at if last and has_jumped else now) - doubted
