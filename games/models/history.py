"""The two append-only records of a session. Rows of their own keep each save small."""

from django.db import models

from games.models.labels import MOMENT_LABELS, REASON_LABELS
from games.models.sessions import GameSession


class LogSegment(models.Model):
    """A run of a session's inputs. When the session ends, its short runs are merged."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="log_segments")
    first_index = models.PositiveIntegerField()
    events = models.JSONField(help_text="[time, action] pairs, as in a replay file.")

    class Meta:
        default_permissions = ()
        constraints = (
            models.UniqueConstraint(
                name="one_segment_per_index", fields=("session", "first_index")
            ),
        )

    def __str__(self) -> str:
        return f"Inputs from number {self.first_index}"


class TimelineEntry(models.Model):
    """A pause, a stall, a lost connection or a take-over."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="timeline")
    index = models.PositiveIntegerField()
    at = models.DateTimeField()
    game_time = models.PositiveBigIntegerField()
    kind = models.CharField(max_length=16)
    detail = models.CharField(max_length=32, blank=True)

    class Meta:
        default_permissions = ()
        ordering = ("index",)
        constraints = (
            models.UniqueConstraint(name="one_entry_per_index", fields=("session", "index")),
        )

    def __str__(self) -> str:
        what = MOMENT_LABELS.get(self.kind, self.kind)
        return f"{what}: {REASON_LABELS.get(self.detail, self.detail)}" if self.detail else what
