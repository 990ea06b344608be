"""The kinds of round that a player plays alone. Each says what its sessions are made of."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from django.db.models import Q

from engine import Rules
from engine.challenges import LONGEST_MS
from games.models import DailyRound, GameSession, Player
from games.models.rules import new_seed
from games.models.sessions import Mode


class Terms(NamedTuple):
    mode: Mode
    rules: Rules
    seed: str
    time_limit: int | None = None
    piece_limit: int | None = None
    daily: DailyRound | None = None


class SoloRound(Protocol):
    @property
    def sessions(self) -> Q:
        """Which of a player's sessions are of this round, so that its page may go on with them."""

    def terms_for(self, player: Player) -> Terms:
        """The mode, rules, seed and limits of the player's next session. The player is locked."""


@dataclass(frozen=True)
class Plain:
    """The game itself, under `rules` or else at the remembered speed."""

    game: str
    rules: Rules | None = None

    @property
    def sessions(self) -> Q:
        return Q(mode=Mode.SOLO, game=self.game)

    def terms_for(self, player: Player) -> Terms:
        return Terms(Mode.SOLO, self.rules or player.remembered_rules(self.game), new_seed())


@dataclass(frozen=True)
class Practice:
    """A challenge on new pieces, at the remembered speed."""

    game: str
    challenge: str

    @property
    def sessions(self) -> Q:
        return Q(mode=Mode.PRACTICE, game=self.game, challenge=self.challenge, daily=None)

    def terms_for(self, player: Player) -> Terms:
        usual = player.remembered_rules(self.game)
        rules = Rules(self.game, usual.speed, usual.steady, self.challenge)
        return Terms(Mode.PRACTICE, rules, new_seed(), LONGEST_MS)


@dataclass(frozen=True)
class Daily:
    """A day's round. The first try counts, and later ones are practice on the same pieces."""

    daily: DailyRound

    @property
    def sessions(self) -> Q:
        return Q(mode__in=[Mode.DAILY, Mode.PRACTICE], daily=self.daily)

    def terms_for(self, player: Player) -> Terms:
        daily = self.daily
        has_tried = player.sessions.filter(mode=Mode.DAILY, daily=daily).exists()
        mode = Mode.PRACTICE if has_tried else Mode.DAILY
        return Terms(mode, daily.rules, daily.seed, LONGEST_MS, daily=daily)


@dataclass(frozen=True)
class Duel:
    """Beat this: a round with the pieces and limits of someone else's ended session."""

    rival: GameSession

    @property
    def sessions(self) -> Q:
        return Q(mode=Mode.DUEL, seed=self.rival.seed, game=self.rival.game)

    def terms_for(self, player: Player) -> Terms:
        rival = self.rival
        limits = rival.time_limit, rival.piece_limit
        return Terms(Mode.DUEL, rival.rules, rival.seed, *limits, rival.daily)
