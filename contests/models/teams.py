from django.db import models

from contests.models.nights import Night


class Team(models.Model):
    """A team, which exists for one night."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="teams")
    key = models.CharField(max_length=64, help_text="What every spelling of the name shares.")
    name = models.TextField()
    badge = models.PositiveSmallIntegerField(help_text="Its members wear it in place of their own.")

    class Meta:
        default_permissions = ()
        ordering = ("badge",)
        constraints = (models.UniqueConstraint(name="one_team_per_name", fields=("night", "key")),)

    def __str__(self) -> str:
        return self.name
