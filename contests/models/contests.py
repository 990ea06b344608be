import uuid
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from contests.models.heats import Heats
from contests.models.nights import Night
from games.models import RulesFields


class ContestQuerySet(models.QuerySet["Contest"]):
    def kept(self) -> Self:
        return self.filter(discarded_at=None)

    def locked(self, pk: uuid.UUID) -> "Contest | None":
        """Serialises changes to all of its night until the transaction ends."""
        Night.objects.select_for_update(of=["self"]).filter(contests=pk).first()
        return self.select_related("night", "heats").filter(pk=pk).first()


class Contest(RulesFields):
    """Its standings, and whether it is finished, are derived: see contests.results."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    night = models.ForeignKey(Night, models.CASCADE, related_name="contests")
    rematch_of = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="rematch"
    )
    heats = models.ForeignKey(
        Heats, models.SET_NULL, null=True, blank=True, related_name="contests"
    )
    heat = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="From 1. The one after the last is the final."
    )
    awaits_heats = models.BooleanField(
        default=False, help_text="A final that cannot begin, because a heat has been reopened."
    )
    form_digest = models.CharField(
        max_length=64, blank=True, help_text="Of the set-up form, to know it if it is sent again."
    )

    rounds = models.PositiveSmallIntegerField(default=1)
    same_pieces = models.BooleanField(default=True)
    turn_minutes = models.PositiveSmallIntegerField(null=True, blank=True)
    turn_pieces = models.PositiveSmallIntegerField(null=True, blank=True)
    even_out = models.BooleanField(default=False)
    warm_up = models.BooleanField("warm-up", default=False)
    together = models.BooleanField("all at once", default=False)
    round_seeds = models.JSONField(default=list)
    warm_up_seed = models.CharField(max_length=64, blank=True)
    left_out_rounds = models.JSONField(default=list)

    created_at = models.DateTimeField(default=timezone.now)
    touched_at = models.DateTimeField(default=timezone.now, db_index=True)
    sealed_at = models.DateTimeField(
        null=True, blank=True, help_text="From then on only a play-off can be played."
    )
    play_off_round = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The round of the play-off that can be played."
    )
    shortened_at = models.DateTimeField(
        null=True, blank=True, help_text="When the host last took turns out of it."
    )
    discarded_at = models.DateTimeField(null=True, blank=True)

    objects = ContestQuerySet.as_manager()

    class Meta:
        constraints = (
            models.UniqueConstraint(
                name="one_contest_per_heat",
                fields=("heats", "heat"),
                condition=Q(discarded_at=None),
            ),
        )

    def __str__(self) -> str:
        return f"{self.code}, {timezone.localtime(self.created_at):%Y-%m-%d %H:%M}"

    def get_absolute_url(self) -> str:
        return reverse("contest", args=[self.pk])

    @property
    def is_open(self) -> bool:
        """Whether it can be played or changed."""
        return not (self.discarded_at or self.night.has_ended)

    @property
    def is_final(self) -> bool:
        return self.heats is not None and self.heat == self.heats.final_number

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
        return f"{self.heats.label(self.heat)} · {self.rules_label}"

    def is_unsealed(self, round_number: int) -> bool:
        return not self.sealed_at or round_number == self.play_off_round

    def touch(self) -> None:
        """Make it the contest that screens follow, and keep its night open."""
        self.night.touch()
        self.touched_at = self.night.touched_at
        self.save(update_fields=["touched_at"])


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
