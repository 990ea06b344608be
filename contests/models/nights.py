from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from contests import codes
from games.infrastructure import wall_clock

OPEN_WHILE_UNTOUCHED = timedelta(hours=24)
NEW_NIGHT_AFTER = timedelta(hours=6)
READABLE_FOR = timedelta(days=7)


class Joining(models.TextChoices):
    ASK = "ask", _("Ask me")
    OPEN = "open", _("Let them in")
    CLOSED = "closed", _("Stop joining")


class NightStatus(StrEnum):
    OPEN = auto()
    STALE = auto()
    """Open, but idle for so long that its host's next contest would begin another night."""
    ENDED = auto()
    """Ended by its host, or lapsed after an idle day. Readable, and may be carried on."""
    EXPIRED = auto()
    """Ended so long ago that only staff and its club can still read it."""


class NightQuerySet(models.QuerySet["Night"]):
    def open(self, now: datetime | None = None) -> Self:
        """The nights that have neither been ended nor lapsed, most recently active first."""
        since = (now or wall_clock.now()) - OPEN_WHILE_UNTOUCHED
        return self.filter(ended_at=None, touched_at__gt=since).order_by("-touched_at")

    def with_contests(self) -> Self:
        """The nights that have a contest. Others are only a lobby, begun so phones can join."""
        return self.filter(pk__in=Night.objects.filter(contests__isnull=False))

    def lock_all(self) -> list["Night"]:
        """Locks the nights until the transaction ends, in id order to avoid deadlocks."""
        return list(self.select_for_update(of=["self"], no_key=True).order_by("pk"))

    def past_retention(self, now: datetime) -> Self:
        cutoff = now - settings.CONTEST_RETENTION
        of_clubs = self.filter(in_club__isnull=False, contests__isnull=False)
        lapsed = Q(ended_at=None) & ~Q(pk__in=self.open(cutoff))
        old = self.filter(Q(ended_at__lt=cutoff) | lapsed).exclude(pk__in=of_clubs)
        return old.exclude(removal__removed_at__gte=cutoff)


class Night(models.Model):
    """A series of contests under one host. They share a screen code, so the television follows."""

    code = models.CharField("screen code", max_length=codes.LENGTH, unique=True)
    host = models.CharField(max_length=32, db_index=True, help_text="The hosting device.")
    host_changes = models.PositiveIntegerField(default=0)
    joining = models.CharField(max_length=8, choices=Joining, default=Joining.ASK)
    on_phones = models.BooleanField(
        default=False, help_text="Its host has chosen to play on phones, from a lobby."
    )
    in_lobby = models.BooleanField(
        default=False, help_text="Nothing has been started or played since its lobby was opened."
    )
    in_teams = models.BooleanField(default=False)
    lent_preferences = models.JSONField(
        default=dict, help_text="The first host's settings, from which each person starts."
    )
    version = models.PositiveIntegerField(
        default=0, help_text="Rises with each change, so that open pages follow."
    )
    unsettled = models.BooleanField(
        default=False, help_text="Something that follows from a change has yet to be done."
    )
    focus = models.ForeignKey(
        "Contest",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="The contest that the screens and the phones follow.",
    )
    count_for = models.CharField(
        max_length=32, blank=True, help_text="The wait to which the next two fields belong."
    )
    count_ends_at = models.DateTimeField(
        null=True, blank=True, help_text="When the room goes on without whoever is missing."
    )
    count_held = models.BooleanField(default=False, help_text="The host has said to wait.")
    created_at = models.DateTimeField(default=timezone.now)
    touched_at = models.DateTimeField(default=timezone.now, db_index=True)
    played_at = models.DateTimeField(
        default=timezone.now, help_text="Its last play, or when it was begun or carried on."
    )
    ended_at = models.DateTimeField(
        null=True, blank=True, help_text="Empty while it is open, and if it has merely lapsed."
    )

    objects = NightQuerySet.as_manager()

    class Meta:
        indexes = (models.Index(name="unsettled", fields=("id",), condition=Q(unsettled=True)),)

    def __str__(self) -> str:
        return f"{self.code}, {timezone.localtime(self.created_at):%Y-%m-%d %H:%M}"

    @property
    def lapses_at(self) -> datetime:
        return self.touched_at + OPEN_WHILE_UNTOUCHED

    def status_at(self, now: datetime) -> NightStatus:
        """The night's status at that time.

        A lapse is worked out and not stored, so it is undone if a wrong clock is put right.
        """
        if self.ended_at or now >= self.lapses_at:
            is_readable = now < (self.ended_at or self.lapses_at) + READABLE_FOR
            return NightStatus.ENDED if is_readable else NightStatus.EXPIRED
        return NightStatus.STALE if now - self.played_at > NEW_NIGHT_AFTER else NightStatus.OPEN

    @property
    def status(self) -> NightStatus:
        return self.status_at(wall_clock.now())

    @property
    def has_ended(self) -> bool:
        return self.status in {NightStatus.ENDED, NightStatus.EXPIRED}

    @property
    def is_readable(self) -> bool:
        return self.status is not NightStatus.EXPIRED

    @property
    def is_stale(self) -> bool:
        return self.status is NightStatus.STALE

    @property
    def full_version(self) -> str:
        """The version that pages compare. It includes the status, which time alone can change."""
        return f"{self.version}.{self.status}"

    def note_play(self) -> None:
        self.touch()
        self.played_at, self.in_lobby = self.touched_at, False

    def touch(self) -> None:
        """Marks the night as active, so it lapses later. Call inside `changing`, which saves."""
        self.touched_at = timezone.now()
