from django.db import models

from contests.models.nights import Night


class Habits(models.Model):
    """A name, and how its bearer likes to play."""

    key = models.CharField(max_length=64, help_text="What every spelling of the name shares.")
    name = models.TextField()
    preferences = models.JSONField(default=dict)
    language = models.CharField(max_length=16, blank=True, help_text="If empty, the device's.")
    games_played = models.JSONField(default=list)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def learn_from(self, other: "Habits") -> None:
        """Takes over whatever the other has chosen and this one has not."""
        self.preferences = other.preferences | self.preferences
        self.language = self.language or other.language
        self.games_played = sorted({*self.games_played, *other.games_played})


class Person(Habits):
    """Someone at one night. They have no link to any account."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="people")
    badge = models.PositiveSmallIntegerField(default=0, help_text="Picks their colour and mark.")

    class Meta:
        default_permissions = ()
        ordering = ("pk",)
        verbose_name_plural = "people"
        constraints = (
            models.UniqueConstraint(name="one_person_per_name", fields=("night", "key")),
        )
