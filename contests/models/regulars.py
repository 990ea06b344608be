"""What a hosting device remembers from one night to the next. No score is ever part of it."""

from django.db import models
from django.utils import timezone

from contests.models.profiles import Profile


class Regular(Profile):
    """Someone who has played on a device."""

    device = models.CharField(max_length=32)
    badge = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The colour and mark that they last had, if known."
    )
    first_seen_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        default_permissions = ()
        constraints = (
            models.UniqueConstraint(name="one_regular_per_name", fields=("device", "key")),
        )


class LastSetUp(models.Model):
    device = models.CharField(max_length=32, primary_key=True)
    form = models.JSONField(default=dict, help_text="The set-up form's values.")
    seen_at = models.DateTimeField(default=timezone.now, db_index=True)
    take_overs = models.PositiveIntegerField(
        default=0,
        db_default=0,
        help_text="Rises when its take-over code is used, to end that code.",
    )

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"The set-up of {self.seen_at:%Y-%m-%d}"
