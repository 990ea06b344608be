"""What players read and hear of each challenge. engine/challenges.py has its rules."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise


class Card(NamedTuple):
    title: StrOrPromise
    goal: StrOrPromise
    """One sentence that a child can say."""
    music: str = "play"
    """One of the pieces in static/js/music/pieces.js."""
    is_dark: bool = False
    """Whether its player sees the stack only as a piece lands. Screens and replays always do."""
    goal_alone: StrOrPromise = ""
    """The goal for one player, if the usual one needs a room. It is then never a day's round."""


CARDS = {
    "together": Card(
        pgettext_lazy("a challenge", "Together"),
        _("Clear rows, and fill the bar as one team."),
        goal_alone=_("Clear as many rows as you can."),
    ),
    "dig": Card(
        pgettext_lazy("a challenge", "Dig"), _("Fill the gaps to clear the rubble away."), "heavy"
    ),
    "tidy": Card(
        pgettext_lazy("a challenge", "Tidy"), _("Leave no gap under your pieces."), "careful"
    ),
    "picture": Card(
        pgettext_lazy("a challenge", "Picture"),
        _("Cover the dots, and stay inside the picture."),
        "careful",
    ),
    "landslide": Card(
        pgettext_lazy("a challenge", "Landslide"),
        _("Drop pieces down the shaft to clear row after row."),
        "heavy",
    ),
    "dark": Card(
        pgettext_lazy("a challenge", "In the dark"),
        _("Clear rows from memory: the light only flashes when a piece lands."),
        "dark",
        is_dark=True,
    ),
    "one_shape": Card(
        pgettext_lazy("a challenge", "One shape"), _("Clear rows with the same piece every time.")
    ),
    "race": Card(
        pgettext_lazy("a challenge", "The race"), _("Score as many points as you can."), "hurry"
    ),
}


def challenge_choices() -> list[tuple[str, StrOrPromise]]:
    return [(key, card.title) for key, card in CARDS.items()]
