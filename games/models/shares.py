import secrets

from django.db import models
from django.urls import reverse

from games.models.sessions import GameSession


def new_link() -> str:
    return secrets.token_hex(16)


class Share(models.Model):
    """A link by which anyone can watch a player's round, and play against it."""

    session = models.OneToOneField(GameSession, models.CASCADE, related_name="share")
    link = models.CharField(max_length=32, unique=True, default=new_link)
    name = models.TextField(blank=True, help_text="What its player chose to be called there.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.session)

    def get_absolute_url(self) -> str:
        return reverse("shared-round:replay", args=[self.link])
