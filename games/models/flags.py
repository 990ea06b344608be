from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.text import Truncator

from games.models.sessions import GameSession

_LONGEST_REASON = 400


class Concern(models.TextChoices):
    MISMATCH = "mismatch", "Failed Verify"
    DAMAGED = "damaged", "Damaged record"
    TOO_FAST = "too_fast", "Faster than hands"
    SLOWED = "slowed", "Slowed by silences"
    HOST = "host", "Changed by the host"


class FlagQuerySet(models.QuerySet["Flag"]):
    def open(self) -> Self:
        return self.filter(dismissed_at=None)

    def raise_once(
        self, session: GameSession, concern: Concern, reason: str, code: str = ""
    ) -> None:
        """Creates a flag, unless the session has the same one already, even a dismissed one."""
        reason = Truncator(reason).chars(_LONGEST_REASON)[:_LONGEST_REASON]
        self.get_or_create({"code": code}, session=session, concern=concern, reason=reason)

    def raise_damage(self, session: GameSession, cause: Exception) -> None:
        self.raise_once(session, Concern.DAMAGED, f"The record cannot be read: {cause}.")


class Flag(models.Model):
    """Something about a session that staff should look at. It changes nothing by itself."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="flags")
    concern = models.CharField(max_length=16, choices=Concern.choices)
    reason = models.CharField(max_length=_LONGEST_REASON)
    code = models.CharField(
        max_length=16, blank=True, help_text="By which it is found, if it can be taken back."
    )
    raised_at = models.DateTimeField("raised", default=timezone.now)
    dismissed_at = models.DateTimeField("dismissed", null=True, blank=True)
    dismissed_by = models.CharField(
        max_length=150, blank=True, help_text="A name, so that it outlasts the account."
    )
    note = models.CharField(max_length=200, blank=True)

    objects = FlagQuerySet.as_manager()

    class Meta:
        # A flag goes by the permissions on sessions.
        default_permissions = ()
        ordering = ("-raised_at",)
        constraints = (
            models.UniqueConstraint(
                name="one_flag_per_finding", fields=("session", "concern", "reason")
            ),
        )

    def __str__(self) -> str:
        return f"{self.get_concern_display()}: {self.reason}"

    def dismiss(self, by: str, note: str) -> bool:
        """Marks the flag as dismissed. False if it was dismissed already."""
        still_open = Flag.objects.open().filter(pk=self.pk)
        return bool(still_open.update(dismissed_at=timezone.now(), dismissed_by=by, note=note))
