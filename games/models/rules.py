import secrets
from typing import Any

from django.db import models
from django.utils.translation import gettext as _

from engine import Rules
from games.catalog import CATALOG, Entry, game_choices, speed_choices


def new_seed() -> str:
    return secrets.token_hex(16)


def rule_fields(rules: Rules) -> dict[str, Any]:
    """Keyword arguments that create or filter any model with `RulesFields`."""
    return {"game": rules.game, "speed": rules.speed, "steady": rules.steady}


class RulesFields(models.Model):
    game = models.CharField(max_length=8, choices=game_choices)
    speed = models.CharField(max_length=16, choices=speed_choices)
    steady = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @property
    def rules(self) -> Rules:
        return Rules(self.game, self.speed, self.steady)

    @property
    def entry(self) -> Entry:
        return CATALOG[self.game]

    @property
    def speed_label(self) -> str:
        speed = self.get_speed_display()
        return _("%(speed)s, steady") % {"speed": speed} if self.steady else speed

    @property
    def rules_label(self) -> str:
        return f"{self.get_game_display()} · {self.speed_label}"
