from datetime import datetime, timedelta
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from contests import codes
from games.models import GameSession

OPEN_WHILE_UNTOUCHED = timedelta(hours=24)


class NightQuerySet(models.QuerySet["Night"]):
    def open(self, now: datetime | None = None) -> Self:
        """Those that their host and screens may still see, the last one touched first."""
        since = (now or timezone.now()) - OPEN_WHILE_UNTOUCHED
        # A turn on a tablet counts whatever the clock says, since a server's clock can jump.
        in_play = GameSession.objects.unfinished().filter(
            Q(held=True) | Q(saved_at__gt=since),
            turn__contest__night=models.OuterRef("pk"),
        )
        in_use = Q(touched_at__gt=since) | models.Exists(in_play)
        return self.filter(in_use, closed_at=None).order_by("-touched_at")


class Night(models.Model):
    """One host's contests in a row. They share a screen code, so the television follows along."""

    code = models.CharField("screen code", max_length=codes.LENGTH, unique=True)
    host = models.CharField(max_length=32, db_index=True, help_text="The hosting device.")
    host_changes = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    touched_at = models.DateTimeField(default=timezone.now, db_index=True)
    closed_at = models.DateTimeField(null=True, blank=True)

    objects = NightQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.code}, {timezone.localtime(self.created_at):%Y-%m-%d %H:%M}"

    @property
    def is_open(self) -> bool:
        return Night.objects.open().filter(pk=self.pk).exists()
