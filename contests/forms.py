import secrets
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from contests import names
from contests.models import FEWEST_PLAYERS, LONGEST_TURN_MINUTES, MOST_PLAYERS, MOST_ROUNDS
from contests.setup import Plan
from engine import RulesError, rules_for
from games.catalog import CATALOG, game_choices

_MOST_BOXES = 3 * MOST_PLAYERS


class PlayersField(forms.Field):
    widget = forms.MultipleHiddenInput

    def clean(self, value: list[str] | None) -> list[str]:
        entered = names.entries(value or [])
        if not FEWEST_PLAYERS <= len(entered) <= MOST_PLAYERS:
            raise forms.ValidationError(
                _("A contest needs %(fewest)d to %(most)d players; this list has %(count)d.")
                % {"fewest": FEWEST_PLAYERS, "most": MOST_PLAYERS, "count": len(entered)}
            )
        cleaned = [names.clean_name(name) for name in entered]
        names.check_distinct(cleaned)
        return cleaned


class ContestForm(forms.Form):
    players = PlayersField()
    game = forms.ChoiceField(choices=game_choices, widget=forms.RadioSelect)
    speed = forms.CharField(required=False)
    steady = forms.BooleanField(required=False, label=_("Speed stays the same"))
    rounds = forms.IntegerField(
        required=False, label=_("Rounds"), min_value=1, max_value=MOST_ROUNDS, initial=1
    )
    turn_minutes = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=LONGEST_TURN_MINUTES,
        label=_("Turn limit, minutes"),
        widget=forms.NumberInput(attrs={"placeholder": _("None")}),
    )
    same_pieces = forms.BooleanField(
        required=False, initial=True, label=_("Same pieces for everyone")
    )
    token = forms.CharField(
        required=False, widget=forms.HiddenInput, initial=lambda: secrets.token_hex(8)
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if game := data.get("game"):
            # Without a script the box shows for every game, and means nothing to some.
            steady = data["steady"] and CATALOG[game].rules.may_be_steady
            try:
                data["rules"] = rules_for(game, data.get("speed") or None, steady)
            except RulesError:
                cause = _("%(game)s has no speed “%(speed)s”.")
                self.add_error(
                    "speed", cause % {"game": CATALOG[game].title, "speed": data["speed"][:40]}
                )
        return data

    def plan(self) -> Plan:
        data = self.cleaned_data
        return Plan(
            data["players"],
            data["rules"],
            data["rounds"] or 1,
            data["same_pieces"],
            data["turn_minutes"],
        )

    def name_boxes(self) -> list[str]:
        """What was entered, a name to a box, and empty boxes up to a full table."""
        entered = names.entries(self["players"].value() or [])
        if len(entered) > _MOST_BOXES:
            entered[_MOST_BOXES - 1 :] = [", ".join(entered[_MOST_BOXES - 1 :])]
        return entered + [""] * (MOST_PLAYERS - len(entered))
