from django.db import models
from django.utils.translation import gettext as _

PROFILE_FIELDS = ("preferences", "language", "games_played")


class Profile(models.Model):
    """A player's name, controls, language and the games that they have played."""

    key = models.CharField(max_length=64, help_text="What every spelling of the name shares.")
    name = models.TextField()
    preferences = models.JSONField(default=dict)
    language = models.CharField(max_length=16, blank=True, help_text="If empty, the device's.")
    games_played = models.JSONField(default=list)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        # Removal from a club erases the name.
        return self.name or _("A former player")

    def learn_from(self, other: "Profile") -> None:
        """Fills in the settings that this profile lacks from another, and adds its games."""
        self.preferences = other.preferences | self.preferences
        self.language = self.language or other.language
        self.games_played = sorted({*self.games_played, *other.games_played})
