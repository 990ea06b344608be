from typing import Any

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext

from contests.models.contests import Contest
from contests.models.people import Person
from contests.wording import listed


class HostAction(models.Model):
    """A record of what the host did and when.

    People are stored by id, so that the record follows a rename or a removal.
    """

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="host_actions")
    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=16)
    sentence = models.TextField(help_text="In English, with a placeholder for each detail.")
    details = models.JSONField(
        default=dict, help_text="Each is a number, typed text, a list of people's ids or a round."
    )

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        """The sentence in the current language, with its people's current names."""
        return gettext(self.sentence) % {k: self._in_words(v) for k, v in self.details.items()}

    def _in_words(self, detail: Any) -> str:
        if isinstance(detail, list):
            people = Person.objects.in_bulk(detail)
            return listed(people.get(pk, Person()) for pk in detail)
        if isinstance(detail, dict):
            return self.contest.round_label(detail["round"])
        return str(intcomma(detail)) if isinstance(detail, int) else str(detail)
