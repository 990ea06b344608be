"""The fields of the host's actions."""

import unicodedata
from itertools import zip_longest
from typing import Any

import regex
from django import forms
from django.contrib.humanize.templatetags.humanize import intcomma
from django.core.exceptions import ValidationError
from django.utils.formats import get_format
from django.utils.translation import gettext as _

from contests.bounds import FEWEST_TEAMS, LARGEST_HEAD_START, MOST_TEAMS
from contests.models import Joining
from contests.setup.forms import PlayersField
from games.names import trim

_WHOLE_NUMBER = r"\+?\s*(\d{1,12}|\d{1,3}([ '\u2019]|\L<own>)\d{3}(?:\2\d{3}){0,2})"


class TurnForm(forms.Form):
    turn = forms.IntegerField()


class EntrantForm(forms.Form):
    entrant = forms.IntegerField()


class FinishForm(forms.Form):
    include_incomplete = forms.BooleanField(required=False)


class NameForm(forms.Form):
    name = forms.CharField(required=False)


class NamesForm(forms.Form):
    players = PlayersField()


class RenameForm(NameForm):
    new_name = forms.CharField(required=False)
    merge = forms.BooleanField(required=False)


class TeamForm(NameForm):
    team = forms.CharField(required=False)


class TeamNameForm(forms.Form):
    team = forms.IntegerField()
    new_name = forms.CharField(required=False)


class SwitchForm(forms.Form):
    on = forms.BooleanField(required=False)


class DealForm(forms.Form):
    count = forms.IntegerField(min_value=FEWEST_TEAMS, max_value=MOST_TEAMS)


class RequestForm(NameForm):
    request = forms.IntegerField(required=False)


class AdmitForm(RequestForm):
    new_name = forms.CharField(required=False)


class AdmitNewForm(forms.Form):
    up_to = forms.IntegerField()


class JoiningForm(forms.Form):
    joining = forms.ChoiceField(choices=Joining)


class HeadStartsForm(forms.Form):
    """Reads head starts from `name`, `points` and optionally `was`, once for each player."""

    def clean(self) -> dict[str, Any]:
        changed = changed_points(self.data).items()
        return {"points": {who: clean_head_start(typed) for who, typed in changed}}


def changed_points(data: Any) -> dict[str, str]:
    """The changed boxes' text, by name. A stale form must not restore the others' old values."""
    rows = zip_longest(data.getlist("name") or [""], data.getlist("points"), data.getlist("was"))
    return {who or "": typed or "" for who, typed, was in rows if was is None or typed != was}


def clean_head_start(typed: str) -> int:
    """Parses a typed head start, or raises ValidationError.

    A dot or a comma may group digits only in a language that does so: elsewhere 1.000 may mean 1.
    """
    own = [get_format("THOUSAND_SEPARATOR")]
    plain = unicodedata.normalize("NFKC", trim(typed))
    number = regex.fullmatch(_WHOLE_NUMBER, plain, own=own)
    points = int(regex.sub(r"\D", "", number[1])) if number else None
    if points is None or points > LARGEST_HEAD_START:
        cause = _("A head start is a whole number from 0 to %(most)s, and “%(typed).20s” is not.")
        raise ValidationError(cause % {"most": intcomma(LARGEST_HEAD_START), "typed": typed})
    return points
