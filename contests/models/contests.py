import uuid
from datetime import datetime
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from contests.models.nights import Night
from games.models import RulesFields


class Heats(models.Model):
    """A list too long for one contest, in groups. Each becomes a contest when its time comes."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="heats")
    groups = models.JSONField(help_text="A list of names for each heat.")

    class Meta:
        verbose_name_plural = "heats"

    def __str__(self) -> str:
        return f"{len(self.groups)} heats"


class ContestQuerySet(models.QuerySet["Contest"]):
    def open(self) -> Self:
        """Those that their host and screens may still see, the last one touched first."""
        contests = self.filter(closed_at=None, night__in=Night.objects.open())
        return contests.select_related("night", "heats").order_by("-touched_at")

    def past_retention(self, now: datetime) -> Self:
        cutoff = now - settings.CONTEST_RETENTION
        lapsed = Q(night__touched_at__lt=cutoff) & ~Q(night__in=Night.objects.open(cutoff))
        return self.filter(Q(closed_at__lt=cutoff) | lapsed)

    def locked(self, pk: uuid.UUID) -> "Contest | None":
        """Serialises changes to all of its night until the transaction ends."""
        Night.objects.select_for_update(of=["self"]).filter(contests=pk).first()
        return self.select_related("night", "heats").filter(pk=pk).first()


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
    heats = models.ForeignKey(
        Heats, models.SET_NULL, null=True, blank=True, related_name="contests"
    )
    heat = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="From 1. The one after the last is the final."
    )
    form_token = models.CharField(max_length=64, blank=True)

    rounds = models.PositiveSmallIntegerField(default=1)
    same_pieces = models.BooleanField(default=True)
    turn_minutes = models.PositiveSmallIntegerField(null=True, blank=True)
    turn_pieces = models.PositiveSmallIntegerField(null=True, blank=True)
    even_out = models.BooleanField(default=False)
    round_seeds = models.JSONField(default=list)
    left_out_rounds = models.JSONField(default=list)

    created_at = models.DateTimeField(default=timezone.now)
    touched_at = models.DateTimeField(default=timezone.now, db_index=True)
    sealed_at = models.DateTimeField(
        null=True, blank=True, help_text="From then on only a play-off can be played."
    )
    play_off_round = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The round of the play-off that can be played."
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
            models.UniqueConstraint(name="one_contest_per_heat", fields=("heats", "heat")),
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

    @property
    def title(self) -> str:
        if not (self.heats and self.heat):
            return self.rules_label
        count = len(self.heats.groups)
        heat = _("Heat %(number)d of %(count)d") % {"number": self.heat, "count": count}
        stage = heat if self.heat <= count else _("The final")
        return f"{stage} · {self.rules_label}"

    def is_unsealed(self, round_number: int) -> bool:
        return not self.sealed_at or round_number == self.play_off_round

    def can_play(self, round_number: int) -> bool:
        return not self.closed_at and self.is_unsealed(round_number)

    def touch(self) -> bool:
        """Make it the contest that screens follow, and keep its night open. False if closed."""
        self.touched_at = timezone.now()
        Night.objects.filter(pk=self.night_id).update(touched_at=self.touched_at)
        still_open = Contest.objects.open().filter(pk=self.pk)
        return bool(still_open.update(touched_at=self.touched_at))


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
