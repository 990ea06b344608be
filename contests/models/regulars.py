"""What a hosting device remembers from one night to the next. No score is ever part of it."""

from django.db import models
from django.utils import timezone


class Regular(models.Model):
    """Someone who has played on a device."""

    device = models.CharField(max_length=32)
    key = models.CharField(max_length=64, help_text="What every spelling of the name shares.")
    name = models.TextField()
    preferences = models.JSONField(default=dict)
    language = models.CharField(max_length=16, blank=True, help_text="If empty, the device's.")
    games_played = models.JSONField(default=list)
    seen_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        default_permissions = ()
        constraints = (
            models.UniqueConstraint(name="one_regular_per_name", fields=("device", "key")),
        )

    def __str__(self) -> str:
        return self.name


class LastSetUp(models.Model):
    device = models.CharField(max_length=32, primary_key=True)
    form = models.JSONField(help_text="The set-up form's values.")
    seen_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"The set-up of {self.seen_at:%Y-%m-%d}"
