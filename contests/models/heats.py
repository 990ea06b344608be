from django.db import models
from django.utils.translation import gettext as _

from contests.models.nights import Night
from contests.models.people import Person


class Heats(models.Model):
    """A set of heats and their final, for more players than one contest takes.

    Each heat becomes a contest only when it is started.
    """

    night = models.ForeignKey(Night, models.CASCADE, related_name="heats")
    count = models.PositiveSmallIntegerField(help_text="Without the final.")

    class Meta:
        verbose_name_plural = "heats"

    def __str__(self) -> str:
        return f"{self.count} heats"

    @property
    def final_number(self) -> int:
        return self.count + 1

    def label(self, number: int) -> str:
        if number == self.final_number:
            return _("The final")
        return _("Heat %(number)d of %(count)d") % {"number": number, "count": self.count}


class HeatPlace(models.Model):
    """The heat that someone was put into."""

    heats = models.ForeignKey(Heats, models.CASCADE, related_name="places")
    heat = models.PositiveSmallIntegerField(help_text="From 1.")
    person = models.ForeignKey(Person, models.RESTRICT, related_name="heat_places")

    class Meta:
        default_permissions = ()
        ordering = ("pk",)
        constraints = (
            models.UniqueConstraint(name="one_heat_per_person", fields=("heats", "person")),
        )

    def __str__(self) -> str:
        return f"{self.person}, heat {self.heat}"
