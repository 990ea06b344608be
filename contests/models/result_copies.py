"""Copies of the results of a club's nights, so that its pages need not work out years of them.

contests.clubs.result_copies writes them, and can always write them again from the turns.
"""

from django.db import models

from contests.models.clubs import ClubNight
from contests.models.people import Person
from contests.models.turns import Turn
from games.models import RulesFields


class Placing(models.Model):
    """A row of the night's table, as it would be if the night ended now."""

    night = models.ForeignKey(ClubNight, models.CASCADE, related_name="placings")
    person = models.OneToOneField(Person, models.CASCADE, related_name="placing")
    rank = models.PositiveSmallIntegerField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.person}: {self.rank}"


class Score(RulesFields):
    """A counted turn of a finished contest, without its head start."""

    night = models.ForeignKey(ClubNight, models.CASCADE, related_name="scores")
    person = models.ForeignKey(Person, models.CASCADE, related_name="scores")
    turn = models.OneToOneField(Turn, models.CASCADE, related_name="+")
    turn_minutes = models.PositiveSmallIntegerField(null=True, blank=True)
    turn_pieces = models.PositiveSmallIntegerField(null=True, blank=True)
    points = models.PositiveBigIntegerField()
    ended_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.person}: {self.points}"
