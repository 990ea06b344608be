from django import forms
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from contests.clubs import managing, matching
from contests.models import Member, Night
from contests.people.directory import MemberDirectory
from contests.views.clubs.tool_forms.base import Tool


class NightTool(Tool[Night]):
    @property
    def back(self) -> str:
        return reverse("club:night", args=[self.club.pk, self.subject.pk])

    @property
    def onward(self) -> str:
        return self.club.get_absolute_url()


class MatchPeople(NightTool):
    title = _("Who is who?")
    explanation = _("These played that night. Correct any whom the club knows by another name.")
    page = "clubs/match.html"

    def prepare(self) -> None:
        self.directory = MemberDirectory(self.club)
        placed = self.subject.people.exclude(placing=None, same_as=None).exclude(name="")
        self.people = {f"person-{person.pk}": person for person in placed}
        for name in self.people:
            self.fields[name] = forms.IntegerField(required=False)

    @property
    def rows(self) -> list[tuple[str, object, Member | None]]:
        """Each field's name, its person, and who is chosen for them."""
        chosen = getattr(self, "cleaned_data", {})
        return [
            (name, person, self.directory.get(chosen.get(name, person.member_id)))
            for name, person in self.people.items()
        ]

    def clean(self) -> None:
        if self.errors or self.people.keys() - self.data.keys():
            raise ValidationError(
                _("The night has changed since this page was opened. Look again.")
            )

    def act(self) -> str:
        chosen = {person: self.cleaned_data[name] for name, person in self.people.items()}
        matching.correct(self.club, chosen)
        return gettext("Saved.")


class RemoveNight(NightTool):
    title = _("Remove this night")
    explanation = _(
        "It leaves the season, the records and everyone's par. Until the server deletes it, with "
        "its replays, you can put it back under Share and manage."
    )
    button = _("Remove")
    is_dangerous = True

    def act(self) -> str:
        managing.remove(self.subject, self.club)
        return gettext("The club no longer keeps that night.")


class PutNightBack(Tool[Night]):
    title = _("Put this night back")
    explanation = _("It counts again for its season, the records and everyone's par.")
    button = _("Bring it back to the club")

    def act(self) -> str:
        managing.add_night(self.subject, self.club)
        return gettext("%(club)s keeps this night now.") % {"club": self.club}

    @property
    def onward(self) -> str:
        return reverse("club:night", args=[self.club.pk, self.subject.pk])


ON_A_NIGHT = {"match": MatchPeople, "remove": RemoveNight, "put-back": PutNightBack}
