from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.db.models import Q

from engine import Rules, rules_for
from games.models.users import User

# No form accepts a name like this, so it is nobody's.
DELETED_ACCOUNT = "(a deleted account)"


def _identity(user: User | AnonymousUser, device: str) -> dict[str, object]:
    return {"user": user} if user.is_authenticated else {"device": device}


class PlayerManager(models.Manager["Player"]):
    def find(self, user: User | AnonymousUser, device: str) -> "Player | None":
        """The account's player, or else the device's guest."""
        return self.filter(**_identity(user, device)).first()

    def find_or_create(self, user: User | AnonymousUser, device: str) -> "Player":
        return self.get_or_create(None, **_identity(user, device))[0]

    def lock(self, player_id: int) -> "Player | None":
        """Serialises changes to one player's sessions and bests until the transaction ends."""
        return self.select_for_update().filter(pk=player_id).first()


class Player(models.Model):
    """Someone who plays solo sessions: an account, or a device as a guest."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="player"
    )
    device = models.CharField(max_length=32, null=True, blank=True, unique=True, editable=False)
    speeds = models.JSONField(default=dict, editable=False)
    preferences = models.JSONField(default=dict, editable=False)
    deleted = models.BooleanField(
        default=False,
        db_default=False,
        editable=False,
        help_text="Its account is gone, and its sessions are following.",
    )
    created_at = models.DateTimeField(auto_now_add=True)

    objects = PlayerManager()

    class Meta:
        constraints = (
            models.CheckConstraint(
                name="player_is_account_or_guest",
                condition=Q(user__isnull=False, device__isnull=True)
                | Q(user__isnull=True, device__isnull=False),
            ),
        )

    def __str__(self) -> str:
        if self.deleted:
            return DELETED_ACCOUNT
        return self.user.username if self.user else f"Guest {self.pk}"

    def remembered_rules(self, game: str) -> Rules:
        return rules_for(game, **self.speeds.get(game, {}))

    def remember(self, rules: Rules) -> None:
        if rules != self.remembered_rules(rules.game):
            self.speeds[rules.game] = {"speed": rules.speed, "steady": rules.steady}
            self.save(update_fields=["speeds"])
