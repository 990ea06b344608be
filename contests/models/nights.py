from datetime import datetime, timedelta
from functools import cached_property
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from contests import codes
from games.infrastructure import wall_clock
from games.models import GameSession

OPEN_WHILE_UNTOUCHED = timedelta(hours=24)
NEW_NIGHT_AFTER = timedelta(hours=6)
READABLE_FOR = timedelta(days=7)


class Joining(models.TextChoices):
    ASK = "ask", _("Ask me")
    OPEN = "open", _("Let them in")
    CLOSED = "closed", _("Stop joining")


class NightQuerySet(models.QuerySet["Night"]):
    def open(self, now: datetime | None = None) -> Self:
        """Those that have neither been ended nor lapsed, the last one touched first."""
        since = (now or wall_clock.now()) - OPEN_WHILE_UNTOUCHED
        # A turn on a tablet counts whatever the clock says, since a server's clock can jump.
        in_play = GameSession.objects.unfinished().filter(
            Q(held=True) | Q(saved_at__gt=since),
            turn__contest__night=models.OuterRef("pk"),
        )
        in_use = Q(touched_at__gt=since) | models.Exists(in_play)
        return self.filter(in_use, ended_at=None).order_by("-touched_at")

    def note_edit(self) -> None:
        self.update(edits=F("edits") + 1)

    def past_retention(self, now: datetime) -> Self:
        cutoff = now - settings.CONTEST_RETENTION
        kept = self.filter(kept__isnull=False, contests__isnull=False)
        lapsed = Q(ended_at=None) & ~Q(pk__in=self.open(cutoff))
        old = self.filter(Q(ended_at__lt=cutoff) | lapsed).exclude(pk__in=kept)
        return old.exclude(removal__removed_at__gte=cutoff)


class Night(models.Model):
    """One host's contests in a row. They share a screen code, so the television follows along."""

    code = models.CharField("screen code", max_length=codes.LENGTH, unique=True)
    host = models.CharField(max_length=32, db_index=True, help_text="The hosting device.")
    host_changes = models.PositiveIntegerField(default=0)
    joining = models.CharField(max_length=8, choices=Joining, default=Joining.ASK)
    lent_preferences = models.JSONField(
        default=dict, help_text="The first host's settings, from which each person starts."
    )
    edits = models.PositiveIntegerField(
        default=0, help_text="Rises with each change that is not play, so that open pages follow."
    )
    created_at = models.DateTimeField(default=timezone.now)
    touched_at = models.DateTimeField(default=timezone.now, db_index=True)
    played_at = models.DateTimeField(
        default=timezone.now, help_text="Its last play, or when it was begun or carried on."
    )
    ended_at = models.DateTimeField(
        null=True, blank=True, help_text="Empty while it is open, and if it has merely lapsed."
    )

    objects = NightQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.code}, {timezone.localtime(self.created_at):%Y-%m-%d %H:%M}"

    @property
    def lapses_at(self) -> datetime:
        return self.touched_at + OPEN_WHILE_UNTOUCHED

    @property
    def has_ended(self) -> bool:
        """A lapse is worked out and not stored, so it is undone if a wrong clock is put right."""
        return bool(self.ended_at) or (self.lapses_at <= wall_clock.now() and not self._is_in_play)

    @property
    def is_readable(self) -> bool:
        """By its host and by whoever has its code. Staff can read it until it is deleted."""
        until = (self.ended_at or self.lapses_at) + READABLE_FOR
        return not self.has_ended or wall_clock.now() < until

    @property
    def is_stale(self) -> bool:
        """Whether its host's next contest would begin another night."""
        return wall_clock.now() - self.played_at > NEW_NIGHT_AFTER

    @cached_property
    def _is_in_play(self) -> bool:
        return Night.objects.open().filter(pk=self.pk).exists()

    def touch(self) -> None:
        self.touched_at = timezone.now()
        self.save(update_fields=["touched_at"])

    def note_edit(self) -> None:
        Night.objects.filter(pk=self.pk).note_edit()
