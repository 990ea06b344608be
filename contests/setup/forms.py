from contextlib import suppress
from typing import Any, NamedTuple

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from contests import bounds
from contests.models import Club
from contests.people import pasting
from contests.setup.plans import Plan
from engine import RulesError, rules_for
from games import names
from games.catalog import CATALOG, game_choices

MOST_BOXES = bounds.MOST_NAMES_IN_A_NIGHT + bounds.MOST_PLAYERS

_LIMITS = {"rounds": 1, "turn_minutes": None, "turn_pieces": None}
_PLAIN = _LIMITS | {"party": False}


class Kind(NamedTuple):
    name: StrOrPromise
    meaning: StrOrPromise
    icon: str
    values: dict[str, Any]
    """The values that the page's script puts into the folded options for this kind."""


PARTY = Kind(
    _("Party"), _("Five short games that anyone can win."), "laugh", _LIMITS | {"party": True}
)
CLASSIC = Kind(_("Classic"), _("Play until the well fills."), "star", _PLAIN)
FAMILY = Kind(
    _("Family"), _("40 pieces each, with no clock."), "heart", _PLAIN | {"turn_pieces": 40}
)
QUICK = Kind(_("Quick"), _("One minute each."), "flame", _PLAIN | {"turn_minutes": 1})


def kinds(*, in_lobby: bool) -> list[Kind]:
    """The kinds of contest, in the order of their cards. The last is folded away."""
    return [PARTY, QUICK, FAMILY, CLASSIC] if in_lobby else [PARTY, CLASSIC, FAMILY, QUICK]


class PlayersField(forms.Field):
    """Gives each name with its team, which is empty unless a pasted sheet has a column of them."""

    widget = forms.MultipleHiddenInput

    def clean(self, value: list[str] | None) -> dict[str, str]:
        entered = pasting.entries(value or [])
        if len(entered) > bounds.MOST_NAMES_IN_A_NIGHT:
            cause = _("A night holds %(most)d names; this list has %(count)d.")
            most = bounds.MOST_NAMES_IN_A_NIGHT
            raise forms.ValidationError(cause % {"most": most, "count": len(entered)})
        cleaned = [names.clean_name(name) for name in entered]
        names.check_distinct(cleaned)
        teams = pasting.teams_in(value or [])
        return {name: teams.get(typed, "") for name, typed in zip(cleaned, entered, strict=True)}


class ClubField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def to_python(self, value: Any) -> Any:
        """Finds the club, and refuses a malformed id with the same message as an unknown one."""
        try:
            return super().to_python(value)
        except forms.ValidationError:
            raise forms.ValidationError(self.error_messages["invalid_choice"]) from None


class ContestForm(forms.Form):
    players = PlayersField()
    heats = forms.BooleanField(required=False)
    lobby = forms.BooleanField(required=False)
    party = forms.BooleanField(required=False, label=PARTY.name, help_text=PARTY.meaning)
    teams = forms.BooleanField(
        required=False, label=_("Teams"), help_text=_("Sides also play against each other.")
    )
    # A form without the switch, such as a program's, must not switch teams off.
    offers_teams = forms.BooleanField(required=False)
    # The sheet that the page has spread over its boxes.
    sheet = forms.CharField(required=False, strip=False, max_length=pasting.LONGEST_LIST)
    game = forms.ChoiceField(choices=game_choices, widget=forms.RadioSelect)
    speed = forms.CharField(required=False)
    steady = forms.BooleanField(required=False, label=_("Speed stays the same"))
    rounds = forms.IntegerField(
        required=False, label=_("Rounds"), min_value=1, max_value=bounds.MOST_ROUNDS, initial=1
    )
    turn_minutes = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=bounds.LONGEST_TURN_MINUTES,
        label=_("Minutes a turn"),
        widget=forms.NumberInput(attrs={"placeholder": _("No limit")}),
    )
    turn_pieces = forms.IntegerField(
        required=False,
        min_value=bounds.FEWEST_PIECES,
        max_value=bounds.MOST_PIECES,
        label=_("Pieces a turn"),
        widget=forms.NumberInput(attrs={"placeholder": _("No limit")}),
    )
    even_out = forms.BooleanField(
        required=False,
        label=_("Even out"),
        help_text=_("Head starts for the weaker players, all night."),
    )
    warm_up = forms.BooleanField(
        required=False,
        label=_("Warm-up"),
        help_text=_("Newcomers first learn the controls on a few pieces, which Even out goes by."),
    )
    together = forms.BooleanField(
        required=False,
        label=_("All at once"),
        help_text=_("Switch this off to take turns, and watch each other."),
    )
    same_pieces = forms.BooleanField(
        required=False, initial=True, label=_("Same pieces for everyone")
    )

    carry_on = forms.BooleanField(
        required=False,
        initial=True,
        label=_("Carry on the night that has just ended"),
        help_text=_("Otherwise this begins a second night, which also counts for the season."),
    )

    def __init__(self, *args: Any, clubs: QuerySet[Club], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        unknown = _(
            "That is not one of your clubs. It may have been deleted, or you are signed out."
        )
        self.fields["club"] = ClubField(
            clubs, required=False, error_messages={"invalid_choice": unknown}
        )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data["party"]:
            data |= _LIMITS
            for name in _LIMITS:
                self.errors.pop(name, None)
        if game := data.get("game"):
            # Without a script the box shows for every game, and means nothing to some.
            steady = data["steady"] and CATALOG[game].rules.may_be_steady
            try:
                data["rules"] = rules_for(game, data.get("speed") or None, steady)
            except RulesError:
                cause = _("%(game)s has no speed “%(speed).40s”.")
                self.add_error(
                    "speed", cause % {"game": CATALOG[game].title, "speed": data["speed"]}
                )
        if "players" in data:
            self._check_count(len(data["players"]))
        return data

    def _check_count(self, count: int) -> None:
        fewest, most, data = bounds.FEWEST_PLAYERS, bounds.MOST_PLAYERS, self.cleaned_data
        if count < fewest and data["lobby"]:
            self.add_error("players", _("It takes two to play. Scan the code, or type a name."))
        elif count < fewest or (count > most and not (data["heats"] or data["together"])):
            cause = _("A contest needs %(fewest)d to %(most)d players; this list has %(count)d.")
            self.add_error("players", cause % {"fewest": fewest, "most": most, "count": count})

    def plan(self) -> Plan:
        data = self.cleaned_data
        return Plan(
            list(data["players"]),
            data["rules"],
            data["rounds"] or 1,
            data["same_pieces"],
            data["turn_minutes"],
            data["turn_pieces"],
            data["even_out"],
            data["together"],
            data["warm_up"],
            data["club"],
            data["carry_on"],
            data["lobby"],
            data["party"],
            # The lobby's Start asks for heats only in case its players are to take turns.
            heats=data["heats"] and not data["lobby"],
            in_teams=data["teams"] if data["teams"] or data["offers_teams"] else None,
            teams=pasting.teams_in([data["sheet"]])
            | {n: t for n, t in data["players"].items() if t},
        )

    @property
    def options_have_errors(self) -> bool:
        return any(map(self.has_error, _LIMITS))

    def name_boxes(self) -> list[str]:
        """The entered names, one to a box, padded with empty boxes to a contest's full size."""
        entered = self["players"].value() or []
        with suppress(forms.ValidationError):
            entered = pasting.entries(entered)
        if len(entered) > MOST_BOXES:
            entered[MOST_BOXES - 1 :] = [", ".join(entered[MOST_BOXES - 1 :])]
        return entered + [""] * (bounds.MOST_PLAYERS - len(entered))


class UnfinishedContestForm(ContestForm):
    """The set-up form while it is still being filled in, when any number of names will do."""

    def _check_count(self, count: int) -> None:
        pass
