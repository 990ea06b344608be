"""What a club's owner can do. Each tool is a form that says what it will do, and then does it."""

from contextlib import suppress
from typing import Any, ClassVar, Generic, TypeVar

from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from contests.bounds import LONGEST_TITLE, MOST_NIGHTS_THAT_COUNT
from contests.clubs import badges, keeping, matching, members, seasons, ties
from contests.clubs.history import History
from contests.hosting import actions, renaming
from contests.models import Club, Member, Night, Tie
from contests.models.clubs import new_link
from contests.people.names import clean_name
from contests.people.roll import Roll
from contests.wording import listed

_Subject = TypeVar("_Subject", Club, Member, Night, Tie)


class Tool(forms.Form, Generic[_Subject]):
    title: ClassVar[StrOrPromise]
    explanation: ClassVar[StrOrPromise] = ""
    button: ClassVar[StrOrPromise] = _("Save")
    is_dangerous: ClassVar[bool] = False
    page: ClassVar[str] = "clubs/tool.html"

    def __init__(self, club: Club, subject: _Subject, data: Any = None) -> None:
        super().__init__(data, label_suffix="")
        self.club = club
        self.subject: _Subject = subject
        self.prepare()

    def prepare(self) -> None:
        """Fills in what depends on the subject."""

    def act(self) -> str:
        """Under the club's lock. Refuses with a ValidationError, or says what has been done."""
        raise NotImplementedError

    @property
    def back(self) -> str:
        return reverse("club-tools", args=[self.club.pk])

    @property
    def onward(self) -> str:
        return self.back


class TitleField(forms.CharField):
    def __init__(self, label: StrOrPromise) -> None:
        super().__init__(label=label, widget=forms.TextInput({"dir": "auto"}))

    def clean(self, value: Any) -> str:
        return clean_name(value or "", LONGEST_TITLE)


class RenameClub(Tool[Club]):
    title = _("Rename the club")
    name = TitleField(_("Name"))

    def prepare(self) -> None:
        self.initial["name"] = self.club.name

    def act(self) -> str:
        self.club.name = self.cleaned_data["name"]
        self.club.save(update_fields=["name"])
        return gettext("Saved.")


class ChangeSeason(Tool[Club]):
    title = _("Change this season")
    season = forms.IntegerField(widget=forms.HiddenInput)
    name = TitleField(_("Name"))
    nights_that_count = forms.IntegerField(
        label=_("Nights that count"),
        help_text=_("Only each person's best nights count, so a missed one ruins nothing."),
        min_value=1,
        max_value=MOST_NIGHTS_THAT_COUNT,
    )

    def prepare(self) -> None:
        self.current = season = seasons.current(self.club)
        self.initial.update(season=season.pk, name=season.name)
        self.initial["nights_that_count"] = season.nights_that_count

    def clean(self) -> None:
        if self.cleaned_data.get("season") != self.current.pk:
            raise ValidationError(_("That season has been closed since this page was opened."))

    def act(self) -> str:
        self.current.name = self.cleaned_data["name"]
        self.current.nights_that_count = self.cleaned_data["nights_that_count"]
        self.current.save()
        return gettext("Saved.")


class BeginSeason(ChangeSeason):
    title = _("Begin the next season")
    explanation = _("This closes the season that is under way, and names its champion for good.")
    button = _("Begin the season")

    def prepare(self) -> None:
        super().prepare()
        self.initial["name"] = keeping.season_name(self.club.seasons.count() + 1)

    def act(self) -> str:
        data = self.cleaned_data
        closed = seasons.begin_next(self.club, data["name"], data["nights_that_count"])
        if not (champions := History(self.club).champions(closed)):
            return gettext("Saved.")
        words = gettext("The title of %(season)s goes to %(names)s.")
        return words % {"season": closed, "names": listed(champions)}

    @property
    def onward(self) -> str:
        return self.club.get_absolute_url()


class ReplaceLink(Tool[Club]):
    title = _("Replace the link")
    explanation = _("The old link stops working at once, also on a television that is left on it.")
    button = _("Replace the link")

    def act(self) -> str:
        self.club.link = new_link()
        self.club.save(update_fields=["link"])
        return gettext("The club has a new link.")


class DeleteClub(Tool[Club]):
    title = _("Delete the club")
    explanation = _(
        "Its people, seasons, records and link go for good. Its nights and their replays are "
        "deleted like any others, so the older ones go within minutes. You can export it first."
    )
    button = _("Delete the club")
    is_dangerous = True

    def act(self) -> str:
        nights = Night.objects.filter(pk__in=[*self.club.nights.values_list("pk", flat=True)])
        transaction.on_commit(nights.note_edit)
        Club.objects.filter(pk=self.club.pk).delete()
        return gettext("The club is deleted.")

    @property
    def onward(self) -> str:
        return reverse("me")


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
        transaction.on_commit(self._rename_tonight)
        return gettext("Saved.")

    def _rename_tonight(self) -> None:
        """Or the set-up's new name would make a second person of them."""
        people = members.people_of(self.subject, Roll(self.club))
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
        self.others = {each.pk: each for each in Roll(self.club).present if each != self.subject}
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
        self.roll = Roll(self.club)
        placed = self.subject.people.filter(placing__isnull=False).exclude(name="")
        self.people = {f"person-{person.pk}": person for person in placed}
        for name in self.people:
            self.fields[name] = forms.IntegerField(required=False)

    @property
    def rows(self) -> list[tuple[str, object, Member | None]]:
        """Each field's name, its person, and who is chosen for them."""
        chosen = getattr(self, "cleaned_data", {})
        return [
            (name, person, self.roll.get(chosen.get(name, person.member_id)))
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
        badges.follow_members(self.subject, self.club)
        return gettext("Saved.")


class RemoveNight(NightTool):
    title = _("Remove this night")
    explanation = _(
        "It leaves the season, the records and everyone's par. It is then deleted like any other "
        "night, so an older one goes within minutes, with its replays."
    )
    button = _("Remove")
    is_dangerous = True

    def act(self) -> str:
        keeping.give_back(self.subject)
        return gettext("The club no longer keeps that night.")


class AgreeToTie(Tool[Tie]):
    title = _("Tie this account")
    explanation = _("It can then read the club without the link, and show its solo bests there.")
    button = _("Agree")

    def act(self) -> str:
        ties.agree(self.club, self.subject)
        return gettext("Saved.")


class Untie(Tool[Tie]):
    title = _("Untie this account")
    button = _("Untie")

    def act(self) -> str:
        self.subject.delete()
        return gettext("Saved.")


ON_THE_CLUB = {
    "rename": RenameClub,
    "season": ChangeSeason,
    "next-season": BeginSeason,
    "link": ReplaceLink,
    "delete": DeleteClub,
}
ON_A_MEMBER = {
    "rename": RenameMember,
    "merge": Merge,
    "undo-merge": UndoMerge,
    "guest": MarkGuest,
    "remove": RemoveMember,
}
ON_A_NIGHT = {"match": MatchPeople, "remove": RemoveNight}
ON_A_TIE = {"agree": AgreeToTie, "untie": Untie}
