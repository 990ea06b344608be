from typing import Any

from django.db import models

from engine import Rules
from engine.rules import VARIANTS

GAME_CHOICES = [(game, variant.title) for game, variant in VARIANTS.items()]
SPEED_CHOICES = [(speed, speed.title()) for variant in VARIANTS.values() for speed in variant.paces]


def rule_fields(rules: Rules) -> dict[str, Any]:
    """Keyword arguments that create or filter any model with `RulesFields`."""
    return {"game": rules.game, "speed": rules.speed, "steady": rules.steady}


class RulesFields(models.Model):
    game = models.CharField(max_length=8, choices=GAME_CHOICES)
    speed = models.CharField(max_length=16, choices=SPEED_CHOICES)
    steady = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @property
    def rules(self) -> Rules:
        return Rules(self.game, self.speed, self.steady)

    @property
    def speed_label(self) -> str:
        return self.get_speed_display() + (", steady" if self.steady else "")

    @property
    def rules_label(self) -> str:
        return f"{self.get_game_display()} · {self.speed_label}"
