"""A club, which is a group that meets regularly, and its members, seasons and nights."""

import secrets
import uuid
from datetime import datetime

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from contests.bounds import NIGHTS_THAT_COUNT
from contests.models.nights import Night
from contests.models.profiles import Profile


def new_link() -> str:
    return secrets.token_hex(16)


class ClubQuerySet(models.QuerySet["Club"]):
    def lock(self) -> "Club | None":
        """Gives the matching club, locked until the transaction ends. Lock any night first."""
        return self.select_for_update(of=["self"], no_key=True).first()

    def of_night(self, night: Night | None) -> "Club | None":
        return self.filter(nights__night=night).first() if night else None


class Club(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="clubs")
    name = models.TextField()
    link = models.CharField(
        max_length=32, unique=True, default=new_link, help_text="The secret in its link."
    )
    created_at = models.DateTimeField(default=timezone.now)

    objects = ClubQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        ordering = ("created_at",)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club:page", args=[self.pk])

    @property
    def shared_url(self) -> str:
        return reverse("shared:page", args=[self.link])


class Member(Profile):
    """A person whom a club remembers. A removed member keeps their row, without a name."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="members")
    badge = models.PositiveSmallIntegerField(default=0, help_text="Picks their colour and mark.")
    is_guest = models.BooleanField(default=False, help_text="In the season that is under way.")
    merged_into = models.ForeignKey(
        "self",
        models.CASCADE,
        null=True,
        blank=True,
        related_name="aliases",
        help_text="Nothing else changes in a merge, so that it can be undone.",
    )

    class Meta:
        default_permissions = ()
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(name="one_member_per_name", fields=("club", "key")),)


class AccountLink(models.Model):
    """A link between an account and a member. Until `agreed`, it is a request to the owner."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="account_links")
    account = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="account_links"
    )
    agreed = models.BooleanField(default=False)
    shows_bests = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        ordering = ("pk",)
        constraints = (
            models.UniqueConstraint(
                name="one_account_per_member", fields=("member",), condition=Q(agreed=True)
            ),
        )

    def __str__(self) -> str:
        return f"{self.account} · {self.member}"


class Season(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.TextField()
    begun_at = models.DateTimeField(default=timezone.now)
    nights_that_count = models.PositiveSmallIntegerField(default=NIGHTS_THAT_COUNT)
    pays_by_size = models.BooleanField(
        default=True, help_text="False if it was closed when all from the eighth place got 1."
    )
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        default_permissions = ()
        ordering = ("pk",)
        constraints = (
            models.UniqueConstraint(
                name="one_open_season", fields=("club",), condition=Q(closed_at=None)
            ),
        )

    def __str__(self) -> str:
        return self.name


class ClubNight(models.Model):
    """A night's place in a club and a season. A night without one is deleted in time."""

    night = models.OneToOneField(Night, models.CASCADE, primary_key=True, related_name="in_club")
    club = models.ForeignKey(Club, models.CASCADE, related_name="nights")
    season = models.ForeignKey(Season, models.CASCADE, related_name="nights")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.night)


class RemovedNight(models.Model):
    """A night that has been taken out of a club, and can be put back until it is deleted."""

    night = models.OneToOneField(Night, models.CASCADE, primary_key=True, related_name="removal")
    club = models.ForeignKey(Club, models.CASCADE, related_name="removed_nights")
    removed_at = models.DateTimeField(default=timezone.now)
    matches = models.JSONField(default=dict, help_text="By person: who they were in the club.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.night)

    @property
    def lasts_until(self) -> datetime:
        return self.removed_at + settings.CONTEST_RETENTION
