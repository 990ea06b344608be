import secrets
from typing import Any

from django import forms

from contests import names
from contests.models import FEWEST_PLAYERS, LONGEST_TURN_MINUTES, MOST_PLAYERS, MOST_ROUNDS
from contests.setup import Plan
from engine import RulesError, rules_for
from engine.rules import VARIANTS
from games.models.rules import GAME_CHOICES

_MOST_BOXES = 3 * MOST_PLAYERS


class PlayersField(forms.Field):
    widget = forms.MultipleHiddenInput

    def clean(self, value: list[str] | None) -> list[str]:
        entered = names.entries(value or [])
        if not FEWEST_PLAYERS <= len(entered) <= MOST_PLAYERS:
            raise forms.ValidationError(
                f"A contest needs {FEWEST_PLAYERS} to {MOST_PLAYERS} players; "
                f"this list has {len(entered)}."
            )
        cleaned = [names.clean_name(name) for name in entered]
        names.check_distinct(cleaned)
        return cleaned


class ContestForm(forms.Form):
    players = PlayersField()
    game = forms.ChoiceField(choices=GAME_CHOICES, widget=forms.RadioSelect, initial="fall")
    speed = forms.CharField(required=False)
    steady = forms.BooleanField(required=False, label="Speed stays the same")
    rounds = forms.IntegerField(required=False, min_value=1, max_value=MOST_ROUNDS, initial=1)
    turn_minutes = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=LONGEST_TURN_MINUTES,
        label="Turn limit, minutes",
        widget=forms.NumberInput(attrs={"placeholder": "None"}),
    )
    same_pieces = forms.BooleanField(required=False, initial=True, label="Same pieces for everyone")
    token = forms.CharField(
        required=False, widget=forms.HiddenInput, initial=lambda: secrets.token_hex(8)
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if game := data.get("game"):
            # Without a script the box shows for both games, and means nothing to one of them.
            steady = data["steady"] and VARIANTS[game].may_be_steady
            try:
                data["rules"] = rules_for(game, data.get("speed") or None, steady)
            except RulesError as error:
                self.add_error("speed", f"{error}.")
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
