"""The settings and players of a contest that has yet to be created."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from contests.bounds import MOST_PLAYERS
from contests.models import Club, Contest
from engine import Rules
from games.models.rules import rule_fields
from games.names import stored_key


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
    """The club to which the night is added, if any."""
    carry_on: bool = False
    """Whether it joins a club's night that has only just been ended."""
    on_phones: bool = False
    """Whether it is started from the lobby."""
    party: bool = False
    """Whether it is a party, which ignores the rounds, limits, Even out and warm-up."""
    heats: bool = False
    """Whether more than eight play in heats even though they play all at once."""
    in_teams: bool | None = None
    """Whether the night is played in teams. None leaves that as it is."""
    teams: Mapping[str, str] = field(default_factory=dict)
    """Each player's team, by the player's name, from a pasted list."""
    head_starts: Mapping[str, int] = field(default_factory=dict)
    """The head starts that the host typed earlier, by name. Even out replaces them."""

    @classmethod
    def like(cls, contest: Contest, names: Sequence[str]) -> Self:
        copied = _PARTY_OPTIONS if contest.party else _OPTIONS
        options = {name: getattr(contest, name) for name in copied}
        options |= {"on_phones": contest.night.on_phones, "heats": bool(contest.heats_id)}
        return cls(names, contest.rules, **options)

    @property
    def needs_heats(self) -> bool:
        at_once = self.together and (self.party or not self.heats)
        return len(self.names) > MOST_PLAYERS and not at_once

    @property
    def has_a_limit(self) -> bool:
        return bool(self.party or self.turn_minutes or self.turn_pieces)

    @property
    def settings(self) -> dict[str, Any]:
        """The settings, without the players, under the field names of the contest and the form."""
        copied = _PARTY_OPTIONS if self.party else _OPTIONS
        return rule_fields(self.rules) | {name: getattr(self, name) for name in copied}

    @property
    def form_values(self) -> dict[str, Any]:
        """The values to remember for the set-up form. Even out and warm-up outlast a party."""
        evening_out = {"even_out": self.even_out, "warm_up": self.warm_up}
        return self.settings | evening_out | {"players": list(self.names)}

    def turns_in_a_row(self, names: Sequence[str], seated: Collection[str]) -> int:
        """How many turns' time a round takes, if those with the keys `seated` have phones."""
        if not self.together:
            return len(names)
        alone = sum(stored_key(name) not in seated for name in names)
        # From a lobby, the first of those plays with the phones.
        return min(len(names), max(alone, 1) if self.on_phones else alone + 1)


_PARTY_OPTIONS = ("party", "together")
_OPTIONS = (
    *_PARTY_OPTIONS,
    *("rounds", "same_pieces", "turn_minutes", "turn_pieces", "even_out", "warm_up"),
)
