from django.db import models
from django.db.models import Q

from contests.models.clubs import Member
from contests.models.nights import Night
from contests.models.profiles import Profile
from contests.models.teams import Team


class Person(Profile):
    """Someone at one night."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="people")
    member = models.ForeignKey(
        Member, models.SET_NULL, null=True, blank=True, related_name="people"
    )
    was_guest = models.BooleanField(
        default=False, help_text="Of the night's club, when the night's season was closed."
    )
    badge = models.PositiveSmallIntegerField(default=0, help_text="Picks their colour and mark.")
    picked_colour = models.BooleanField(default=False, help_text="Themselves, on this night.")
    team = models.ForeignKey(Team, models.SET_NULL, null=True, blank=True, related_name="people")
    same_as = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Whose row of the table they share, because their club has merged the two.",
    )
    seat = models.CharField(
        max_length=32,
        blank=True,
        db_index=True,
        help_text="The device that may play their turns, if any.",
    )
    sits_out = models.BooleanField(
        default=False, help_text="They have withdrawn or were left out, and have not come back."
    )

    class Meta:
        default_permissions = ()
        ordering = ("pk",)
        verbose_name_plural = "people"
        constraints = (
            models.UniqueConstraint(name="one_person_per_name", fields=("night", "key")),
            models.UniqueConstraint(
                name="one_seat_per_device", fields=("night", "seat"), condition=~Q(seat="")
            ),
        )

    @property
    def worn_badge(self) -> int:
        return self.team.badge if self.team else self.badge


class SeatRequest(models.Model):
    """A device's request for a seat, which is waiting or has been turned away.

    Only the host sees its name. No person of that name is created until it is admitted.
    """

    night = models.ForeignKey(Night, models.CASCADE, related_name="seat_requests")
    device = models.CharField(max_length=32)
    key = models.CharField(max_length=64, help_text="What every spelling of the name shares.")
    name = models.TextField()
    language = models.CharField(max_length=16, blank=True, help_text="If its owner chose one.")
    removed = models.BooleanField(default=False)
    had_seat = models.BooleanField(default=False)
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        default_permissions = ()
        ordering = ("pk",)
        constraints = (
            models.UniqueConstraint(name="one_request_per_device", fields=("night", "device")),
        )

    def __str__(self) -> str:
        return self.name
