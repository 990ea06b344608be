from typing import Any, ClassVar, Generic, TypeVar

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from contests.models import AccountLink, Club, Member, Night

_Subject = TypeVar("_Subject", Club, Member, Night, AccountLink)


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
        """Makes the change and returns a message, or raises ValidationError.

        It is called inside `changing_club`.
        """
        raise NotImplementedError

    @property
    def back(self) -> str:
        return reverse("club-tools", args=[self.club.pk])

    @property
    def onward(self) -> str:
        return self.back
