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


class ContestQuerySet(models.QuerySet["Contest"]):
    def open(self) -> Self:
        """Those that their host and screens may still see, the last one touched first."""
        since = timezone.now() - OPEN_WHILE_UNTOUCHED
        return self.filter(closed_at=None, touched_at__gt=since).order_by("-touched_at")

    def past_retention(self, now: datetime) -> Self:
        cutoff = now - settings.CONTEST_RETENTION
        return self.filter(
            Q(closed_at__lt=cutoff) | Q(touched_at__lt=cutoff - OPEN_WHILE_UNTOUCHED)
        )

    def touch(self) -> bool:
        return bool(self.open().update(touched_at=timezone.now()))


class Contest(RulesFields):
    """Its standings, and whether it is finished, are derived: see contests.scoreboard."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    host = models.CharField(max_length=32, db_index=True, help_text="The hosting device.")
    host_changes = models.PositiveIntegerField(default=0)
    code = models.CharField("screen code", max_length=codes.LENGTH, db_index=True)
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
                fields=("host", "form_token"),
                condition=~Q(form_token=""),
            ),
        )

    def __str__(self) -> str:
        return f"{self.code}, {timezone.localtime(self.created_at):%Y-%m-%d %H:%M}"

    def get_absolute_url(self) -> str:
        return reverse("contest", args=[self.pk])

    @property
    def is_open(self) -> bool:
        return not self.closed_at and timezone.now() - self.touched_at < OPEN_WHILE_UNTOUCHED

    @property
    def time_limit(self) -> int | None:
        return self.turn_minutes and self.turn_minutes * 60_000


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
