"""Every game that the server offers. One entry here and its help page are all that a game is."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from engine.rules import BLOCK_DROP, BLOCK_FALL, VARIANTS, Variant


class PauseRules(NamedTuple):
    """How a game treats interruptions, which the engine knows nothing of."""

    counts_down: bool
    pauses_when_idle: bool
    pauses_out_of_sight: bool
    restarts_piece: bool


class Pad(NamedTuple):
    """A game's touch buttons, by action and in reading order. pad-layout.css has each `layout`."""

    layout: str
    labels: Mapping[str, StrOrPromise]


@dataclass(frozen=True)
class Entry:
    key: str
    """Names the game in the database, sockets and replay files, and its page in templates/help/."""
    path: str
    rules: Variant
    speed_labels: Mapping[str, StrOrPromise]
    pause_rules: PauseRules
    pad: Pad
    look: str
    """The name of its set of colours and sizes in base.css."""
    gestures: bool = False
    summary: StrOrPromise = ""
    """How it differs from the other games, in a line."""
    speed_summaries: Mapping[str, StrOrPromise] = field(default_factory=dict)
    races_best: bool = False
    """Whether a solo round may show how it stands against the best."""
    settings: tuple[str, ...] = ()
    """Which of "hold", "ghost" and "preview" the player may change. The others are always on."""

    @property
    def title(self) -> str:
        return self.rules.title


CATALOG: dict[str, Entry] = {}


def register(entry: Entry) -> None:
    CATALOG[entry.key] = entry
    VARIANTS[entry.key] = entry.rules


def default_game() -> Entry:
    return next(iter(CATALOG.values()))


def game_choices() -> list[tuple[str, str]]:
    return [(key, entry.title) for key, entry in CATALOG.items()]


def speed_choices() -> list[tuple[str, StrOrPromise]]:
    labels = (entry.speed_labels.items() for entry in CATALOG.values())
    return list(dict(pair for pairs in labels for pair in pairs).items())


register(
    Entry(
        key="fall",
        path="",
        rules=BLOCK_FALL,
        speed_labels={"relaxed": _("Relaxed"), "standard": _("Standard"), "expert": _("Expert")},
        pause_rules=PauseRules(
            counts_down=True, pauses_when_idle=True, pauses_out_of_sight=True, restarts_piece=True
        ),
        pad=Pad(
            "two-rows",
            {
                "hold": _("Hold"),
                "hard_drop": _("Hard drop"),
                "left": _("Left"),
                "rotate_cw": _("Rotate"),
                "right": _("Right"),
                "soft_drop": _("Soft drop"),
            },
        ),
        look="arcade",
        summary=_("The arcade game, with Hold and bonuses for combos."),
        speed_summaries={
            "relaxed": _("Never speeds up, but starts a little faster than Standard."),
            "standard": _("The slowest start. It speeds up every ten rows."),
            "expert": _("Starts more than twice as fast as Standard, and speeds up."),
        },
        races_best=True,
    )
)
register(
    Entry(
        key="drop",
        path="drop/",
        rules=BLOCK_DROP,
        speed_labels={"slow": _("Slow"), "normal": _("Normal"), "fast": _("Fast")},
        pause_rules=PauseRules(
            counts_down=False,
            pauses_when_idle=False,
            pauses_out_of_sight=False,
            restarts_piece=False,
        ),
        pad=Pad(
            "one-row",
            {
                "left": _("Left"),
                "right": _("Right"),
                "rotate_cw": pgettext_lazy("a button that rotates the piece", "Turn"),
                "soft_drop": _("Down"),
                "hard_drop": _("Drop"),
            },
        ),
        look="calm",
        summary=_("The calm game, with five big buttons or swipes."),
        speed_summaries={
            "slow": _("Plenty of time to think, even late in a round."),
            "normal": _("An easy start. It speeds up every ten rows."),
            "fast": _("Brisk from the first piece, and it speeds up."),
        },
        gestures=True,
        settings=("hold", "ghost", "preview"),
    )
)
