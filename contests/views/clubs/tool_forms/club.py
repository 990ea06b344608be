from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from contests.bounds import LONGEST_TITLE, MOST_NIGHTS_THAT_COUNT
from contests.clubs import account_links, managing, seasons
from contests.clubs.history import History
from contests.models import Club
from contests.models.clubs import new_link
from contests.people.directory import MemberDirectory
from contests.views.clubs.tool_forms.base import Tool
from contests.wording import listed
from games.names import clean_name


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
        managing.rename(self.club, self.cleaned_data["name"])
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
        self.initial["name"] = managing.season_name(self.club.seasons.count() + 1)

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


class TakeSeasonBack(Tool[Club]):
    title = _("Take this season back")
    explanation = _("The season before it is then under way again, and has no champion yet.")
    button = _("Take this season back")

    def act(self) -> str:
        return gettext("%(season)s goes on.") % {"season": seasons.take_back(self.club)}


class ReplaceLink(Tool[Club]):
    title = _("Replace the link")
    explanation = _("The old link stops working at once, also on a television that is left on it.")
    button = _("Replace the link")

    def act(self) -> str:
        self.club.link = new_link()
        self.club.save(update_fields=["link"])
        return gettext("The club has a new link.")


class HandOver(Tool[Club]):
    title = _("Hand the club over")
    explanation = _(
        "A member's account becomes its owner, and you lose these tools. The club, its nights and "
        "its link stay as they are."
    )
    button = _("Hand it over")
    page = "clubs/hand_over.html"
    heir = forms.TypedChoiceField(
        label=_("The new owner"),
        coerce=int,
        widget=forms.Select({"translate": "no"}),
        error_messages={"invalid_choice": _("That person is no longer in the club.")},
    )

    def prepare(self) -> None:
        agreed = account_links.in_club(self.club).filter(agreed=True, account__is_active=True)
        self.heirs = {
            account_link.pk: account_link
            for account_link in agreed.exclude(account=self.club.owner_id)
        }
        directory = MemberDirectory(self.club)
        field: Any = self.fields["heir"]
        field.choices = [
            ("", "…"),
            *(
                (pk, f"{directory[account_link.member_id]} ({account_link.account})")
                for pk, account_link in self.heirs.items()
            ),
        ]

    def act(self) -> str:
        heir = self.heirs[self.cleaned_data["heir"]].account
        managing.hand_over(self.club, heir)
        return gettext("%(account)s owns %(club)s now.") % {"account": heir, "club": self.club}

    @property
    def onward(self) -> str:
        return reverse("me")


class DeleteClub(Tool[Club]):
    title = _("Delete the club")
    explanation = _("Its people, seasons, records and link go for good, for every member.")
    page = "clubs/delete.html"
    button = _("Delete the club")
    is_dangerous = True

    def act(self) -> str:
        Club.objects.filter(pk=self.club.pk).delete()
        return gettext("The club is deleted.")

    @property
    def onward(self) -> str:
        return reverse("me")


ON_THE_CLUB = {
    "rename": RenameClub,
    "season": ChangeSeason,
    "next-season": BeginSeason,
    "last-season": TakeSeasonBack,
    "link": ReplaceLink,
    "hand-over": HandOver,
    "delete": DeleteClub,
}
