from django.db import models
from django.utils import timezone


class SentForm(models.Model):
    """A form that has just been accepted, and the redirect that it got. See games.web.resending."""

    key = models.CharField(primary_key=True, max_length=64)
    sent_at = models.DateTimeField(default=timezone.now)
    location = models.TextField(blank=True, help_text="Empty while it is being dealt with.")
    cookies = models.JSONField(default=list)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"A form that led to {self.location}"
