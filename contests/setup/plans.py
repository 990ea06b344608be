"""What a contest is to be, before it exists."""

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
    """To which the night is given."""
    carry_on: bool = False
    """Whether it joins a club's night that has only just been ended."""
    on_phones: bool = False
    """Whether it is started from the lobby."""
    party: bool = False
    """It sets aside the rounds, the limits, Even out and the warm-up."""
    heats: bool = False
    """Whether more than eight play in heats even though they play all at once."""
    in_teams: bool | None = None
    """None leaves the night's teams as they are."""
    teams: Mapping[str, str] = field(default_factory=dict)
    """By name, as a pasted list had them."""
    head_starts: Mapping[str, int] = field(default_factory=dict)
    """By name, as the host typed them earlier. Even out sets them aside."""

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
        """All but the names, as both a contest and the set-up form call them."""
        copied = _PARTY_OPTIONS if self.party else _OPTIONS
        return rule_fields(self.rules) | {name: getattr(self, name) for name in copied}

    @property
    def form_values(self) -> dict[str, Any]:
        """Even out belongs to the night, so it is remembered past a party."""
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
