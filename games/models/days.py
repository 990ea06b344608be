"""Today's round: one challenge for each day, with the same pieces for everyone."""

import secrets
from datetime import date, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from engine import Rules, rules_for
from games.catalog import CATALOG
from games.challenges import CARDS, Card, challenge_choices
from games.models.rules import RulesFields, new_seed, rule_fields

DAYS_BEFORE_A_REPEAT = 4
# How long a first try waits for its player once its day is over: longer than a reload takes.
STILL_UNDER_WAY = timedelta(minutes=10)


class DailyRoundManager(models.Manager["DailyRound"]):
    def today(self) -> "DailyRound":
        """The round of the day in the server's zone. Whoever asks first has it drawn.

        A server whose clock or zone is behind another's follows that one into the next day.
        """
        day = timezone.localdate()
        begun = self.filter(day__range=(day, day + timedelta(days=1))).order_by("day").last()
        return begun or self.get_or_create(self._draw(day), day=day)[0]

    def _draw(self, day: date) -> dict[str, object]:
        latest = self.filter(day__lt=day).order_by("-day")[:DAYS_BEFORE_A_REPEAT]
        recent = set(latest.values_list("challenge", flat=True))
        fresh = [key for key, card in CARDS.items() if not (card.goal_alone or key in recent)]
        rules = rules_for(secrets.choice(list(CATALOG)))
        return {**rule_fields(rules), "challenge": secrets.choice(fresh)}


class DailyRound(RulesFields):
    """One day's challenge and seed, stored so that no upgrade, restart or server changes them."""

    day = models.DateField(primary_key=True)
    challenge = models.CharField(max_length=16, choices=challenge_choices)
    seed = models.CharField(max_length=64, default=new_seed)

    objects = DailyRoundManager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.day.isoformat()

    def get_absolute_url(self) -> str:
        return reverse("play-today", args=[self.day.isoformat()])

    @property
    def rules(self) -> Rules:
        return Rules(self.game, self.speed, self.steady, self.challenge)

    @property
    def card(self) -> Card:
        return CARDS[self.challenge]

    @property
    def is_today(self) -> bool:
        return self == DailyRound.objects.today()
