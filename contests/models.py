import uuid
from datetime import datetime, timedelta
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from contests import codes
from games.models import GameSession, RulesFields
from games.play.phases import Phase

FEWEST_PLAYERS, MOST_PLAYERS = 2, 8
# Withdrawn players stay on every screen, so there has to be an end to them too.
MOST_ENTRANTS = 16
MOST_ROUNDS = 5
LONGEST_TURN_MINUTES = 30
OPEN_WHILE_UNTOUCHED = timedelta(hours=24)


def _lapse_before(now: datetime) -> datetime:
    return now - OPEN_WHILE_UNTOUCHED


class NightQuerySet(models.QuerySet["Night"]):
    def open(self) -> Self:
        """Those that their host and screens may still see, the last one touched first."""
        recent = self.filter(closed_at=None, touched_at__gt=_lapse_before(timezone.now()))
        return recent.order_by("-touched_at")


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


class ContestQuerySet(models.QuerySet["Contest"]):
    def open(self) -> Self:
        """Those that their host and screens may still see, the last one touched first."""
        contests = self.filter(closed_at=None, night__in=Night.objects.open())
        return contests.select_related("night").order_by("-touched_at")

    def past_retention(self, now: datetime) -> Self:
        cutoff = now - settings.CONTEST_RETENTION
        return self.filter(Q(closed_at__lt=cutoff) | Q(night__touched_at__lt=_lapse_before(cutoff)))

    def locked(self, pk: uuid.UUID) -> "Contest | None":
        """Serialises changes to all of its night until the transaction ends."""
        Night.objects.select_for_update(of=["self"]).filter(contests=pk).first()
        return self.select_related("night").filter(pk=pk).first()


class Contest(RulesFields):
    """Its standings, and whether it is finished, are derived: see contests.scoreboard."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    night = models.ForeignKey(Night, models.CASCADE, related_name="contests")
    follows = models.OneToOneField(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="sequel",
        help_text="The contest from whose results this one was started.",
    )
    form_token = models.CharField(max_length=64, blank=True)

    rounds = models.PositiveSmallIntegerField(default=1)
    same_pieces = models.BooleanField(default=True)
    turn_minutes = models.PositiveSmallIntegerField(null=True, blank=True)
    round_seeds = models.JSONField(default=list)
    left_out_rounds = models.JSONField(default=list)

    created_at = models.DateTimeField(default=timezone.now)
    touched_at = models.DateTimeField(default=timezone.now, db_index=True)
    sealed_at = models.DateTimeField(
        null=True, blank=True, help_text="From then on no turn can be played."
    )
    closed_at = models.DateTimeField(null=True, blank=True)

    objects = ContestQuerySet.as_manager()

    class Meta:
        constraints = (
            models.UniqueConstraint(
                name="one_contest_per_form_sent",
                fields=("form_token",),
                condition=~Q(form_token=""),
            ),
        )

    def __str__(self) -> str:
        return f"{self.code}, {timezone.localtime(self.created_at):%Y-%m-%d %H:%M}"

    def get_absolute_url(self) -> str:
        return reverse("contest", args=[self.pk])

    @property
    def is_open(self) -> bool:
        return not self.closed_at and self.night.is_open

    @property
    def code(self) -> str:
        return self.night.code

    @property
    def time_limit(self) -> int | None:
        return self.turn_minutes and self.turn_minutes * 60_000

    def touch(self) -> bool:
        """Make it the contest that screens follow, and keep its night open. False if closed."""
        self.touched_at = timezone.now()
        Night.objects.filter(pk=self.night_id).update(touched_at=self.touched_at)
        still_open = Contest.objects.open().filter(pk=self.pk)
        return bool(still_open.update(touched_at=self.touched_at))


class Entrant(models.Model):
    """A name in one contest. It has no link to any account."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="entrants")
    name = models.TextField()
    withdrawn = models.BooleanField(default=False)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.name


class Turn(models.Model):
    """One entrant's go in one round. It gets its session when the tablet first shows it."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="turns")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="turns")
    round = models.PositiveSmallIntegerField()
    position = models.IntegerField()
    session = models.OneToOneField(
        GameSession, models.PROTECT, null=True, blank=True, related_name="turn"
    )
    replaced = models.BooleanField(default=False)

    class Meta:
        ordering = ("round", "position", "pk")
        constraints = (
            models.UniqueConstraint(
                name="one_turn_per_round", fields=("entrant", "round"), condition=Q(replaced=False)
            ),
        )

    def __str__(self) -> str:
        return f"{self.entrant}, round {self.round}"

    @property
    def begun(self) -> bool:
        return self.session is not None and self.session.phase != Phase.READY

    @property
    def ended(self) -> bool:
        return self.session is not None and self.session.ended_at is not None

    @property
    def score(self) -> int | None:
        """None unless it has ended and staff have not voided it."""
        session = self.session
        return session.score if session and session.ended_at and not session.voided_at else None


@receiver(post_delete, sender=Turn)
def _delete_session_with_turn(instance: Turn, **kwargs: Any) -> None:
    if instance.session_id:
        GameSession.objects.filter(pk=instance.session_id).delete()


class HostAction(models.Model):
    """What the host did and when, for staff to review."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="host_actions")
    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=16)
    description = models.TextField()

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.description
