from contextlib import suppress
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from contests.clubs import members
from contests.hosting import actions, renaming
from contests.models import Member, Night
from contests.people.directory import MemberDirectory
from contests.views.clubs.tool_forms.base import Tool


class MemberTool(Tool[Member]):
    @property
    def back(self) -> str:
        return reverse("club:member", args=[self.club.pk, self.subject.pk])


class RenameMember(MemberTool):
    title = _("Rename")
    explanation = _("The new name shows in all of the club's tables and results.")
    name = forms.CharField(label=_("Name"), widget=forms.TextInput({"dir": "auto"}))

    def prepare(self) -> None:
        self.initial["name"] = self.subject.name

    def act(self) -> str:
        members.rename(self.club, self.subject, self.cleaned_data["name"])
        self._rename_tonight()
        return gettext("Saved.")

    def _rename_tonight(self) -> None:
        """Renames the member in open nights too, or set-up would make a second person of them."""
        people = members.people_of(self.subject, MemberDirectory(self.club))
        for person in people.filter(night__in=Night.objects.open()):
            names = {"name": person.name, "new_name": self.subject.name}
            with suppress(ValidationError):
                actions.perform(person.night, renaming.rename, host=None, **names)


class Merge(MemberTool):
    title = _("Merge with another name")
    explanation = _("For one person under two names. Every table follows, and it can be undone.")
    button = _("Merge them")
    into = forms.TypedChoiceField(
        label=_("The name to keep"),
        coerce=int,
        widget=forms.Select({"translate": "no"}),
        error_messages={"invalid_choice": _("That person is no longer in the club.")},
    )

    def prepare(self) -> None:
        self.others = {
            each.pk: each for each in MemberDirectory(self.club).present if each != self.subject
        }
        field: Any = self.fields["into"]
        field.choices = [("", "…"), *((pk, each.name) for pk, each in self.others.items())]

    def act(self) -> str:
        into = self.others[self.cleaned_data["into"]]
        members.merge(self.club, self.subject, into)
        return gettext("%(old)s and %(new)s are one person now.") % {
            "old": self.subject,
            "new": into,
        }


class UndoMerge(MemberTool):
    title = _("Undo the merge")
    explanation = _("What was played under this name becomes a separate person's again.")
    button = _("Undo the merge")

    def act(self) -> str:
        members.undo_merge(self.subject)
        return gettext("Saved.")


class MarkGuest(MemberTool):
    title = _("Guest or member")
    explanation = _(
        "A guest can win a night, but takes no season points, and is left out before the others "
        "are paid. Seasons that are closed stay as they were."
    )
    is_guest = forms.BooleanField(label=_("This person is a guest"), required=False)

    def prepare(self) -> None:
        self.initial["is_guest"] = self.subject.is_guest

    def act(self) -> str:
        self.subject.is_guest = self.cleaned_data["is_guest"]
        self.subject.save(update_fields=["is_guest"])
        return gettext("Saved.")


class RemoveMember(MemberTool):
    title = _("Remove from the club")
    explanation = _(
        "Their name and settings are deleted for good. Their results stay as those of a former "
        "player, so that nobody else's place moves."
    )
    button = _("Remove")
    is_dangerous = True

    def act(self) -> str:
        members.remove(self.club, self.subject)
        return gettext("They have been removed.")

    @property
    def onward(self) -> str:
        return self.club.get_absolute_url()


ON_A_MEMBER = {
    "rename": RenameMember,
    "merge": Merge,
    "undo-merge": UndoMerge,
    "guest": MarkGuest,
    "remove": RemoveMember,
}
