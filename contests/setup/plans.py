"""What a contest is to be, before it exists."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from contests.models import Club, Contest
from engine import Rules
from games.models.rules import rule_fields


@dataclass(frozen=True)
class Plan:
    names: Sequence[str]
    rules: Rules
    rounds: int = 1
    same_pieces: bool = True
    turn_minutes: int | None = None
    turn_pieces: int | None = None
    even_out: bool = False
    together: bool = False
    warm_up: bool = False
    club: Club | None = None
    """To which the night is given."""
    carry_on: bool = False
    """Whether it joins a club's night that has only just been ended."""
    on_phones: bool = False
    """Whether it is started from the lobby."""
    head_starts: Mapping[str, int] = field(default_factory=dict)
    """By name, as the host typed them earlier. Even out sets them aside."""

    @classmethod
    def like(cls, contest: Contest, names: Sequence[str]) -> Self:
        options = {name: getattr(contest, name) for name in _OPTIONS}
        return cls(names, contest.rules, on_phones=contest.night.on_phones, **options)

    @property
    def settings(self) -> dict[str, Any]:
        """All but the names, as both a contest and the set-up form call them."""
        return rule_fields(self.rules) | {name: getattr(self, name) for name in _OPTIONS}

    @property
    def form_values(self) -> dict[str, Any]:
        return self.settings | {"players": list(self.names)}


_OPTIONS = (
    "rounds",
    "same_pieces",
    "turn_minutes",
    "turn_pieces",
    "even_out",
    "together",
    "warm_up",
)
