import uuid
from enum import Enum, auto
from typing import NamedTuple, Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from contests.bounds import MOST_NAMES_IN_A_NIGHT, MOST_PLAYERS, PLAY_OFF_PIECES, WARM_UP_PIECES
from contests.models.heats import Heats
from contests.models.nights import Night
from contests.rules.party import MULTIPLES
from games.challenges import CARDS, Card
from games.models import RulesFields

WARM_UP_ROUND = 0


class RoundPurpose(Enum):
    """What a round's scores go towards."""

    PAR = auto()
    TOTAL = auto()
    TIE_BREAK = auto()
    BOOST = auto()
    """A party's first round, which everyone plays towards one target."""
    PLACE = auto()
    """A party's later rounds, which give points by place."""


class Round(NamedTuple):
    """The settings of one round: what it counts towards, its seed and its limits."""

    purpose: RoundPurpose
    seed: str
    """The seed that all its turns share. Empty if each turn has pieces of its own."""
    piece_limit: int | None
    time_limit: int | None
    together: bool
    """Whether the players who have a seat start at the same time."""
    challenge: str = ""
    multiple: int = 0
    """The factor by which a party multiplies this round's points."""

    @property
    def card(self) -> Card | None:
        return CARDS.get(self.challenge)


class ContestQuerySet(models.QuerySet["Contest"]):
    def not_discarded(self) -> Self:
        return self.filter(discarded_at=None)

    def with_turns_left(self) -> Self:
        return self.filter(sealed_at=None, turns__session__ended_at=None).distinct()


class Contest(RulesFields):
    """One competition in a night. Its standings and status are derived in contests.results."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    night = models.ForeignKey(Night, models.CASCADE, related_name="contests")
    rematch_of = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="rematch"
    )
    heats = models.ForeignKey(
        Heats, models.SET_NULL, null=True, blank=True, related_name="contests"
    )
    heat = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="From 1. The one after the last is the final."
    )
    awaits_heats = models.BooleanField(
        default=False, help_text="A final that cannot begin, because a heat has been reopened."
    )
    form_digest = models.CharField(
        max_length=64, blank=True, help_text="Of the set-up form, to know it if it is sent again."
    )

    rounds = models.PositiveSmallIntegerField(default=1)
    same_pieces = models.BooleanField(default=True)
    turn_minutes = models.PositiveSmallIntegerField(null=True, blank=True)
    turn_pieces = models.PositiveSmallIntegerField(null=True, blank=True)
    even_out = models.BooleanField(default=False)
    warm_up = models.BooleanField("warm-up", default=False)
    together = models.BooleanField("all at once", default=False)
    party = models.BooleanField(default=False)
    challenges = models.JSONField(default=list, help_text="Of a party, one for each round.")
    round_seconds = models.PositiveSmallIntegerField(null=True, blank=True)
    rows_a_head = models.FloatField(
        null=True, blank=True, help_text="Each player's share of the first round's target."
    )
    round_seeds = models.JSONField(default=list)
    warm_up_seed = models.CharField(max_length=64, blank=True)
    left_out_rounds = models.JSONField(default=list)

    created_at = models.DateTimeField(default=timezone.now)
    sealed_at = models.DateTimeField(
        null=True, blank=True, help_text="From then on only a play-off can be played."
    )
    play_off_round = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The round of the play-off that can be played."
    )
    shortened_at = models.DateTimeField(
        null=True, blank=True, help_text="When the host last took turns out of it."
    )
    reopened = models.BooleanField(
        default=False, help_text="It had finished when the host gave it more to play."
    )
    discarded_at = models.DateTimeField(null=True, blank=True)

    objects = ContestQuerySet.as_manager()

    class Meta:
        constraints = (
            models.UniqueConstraint(
                name="one_contest_per_heat",
                fields=("heats", "heat"),
                condition=Q(discarded_at=None),
            ),
        )

    def __str__(self) -> str:
        return f"{self.code}, {timezone.localtime(self.created_at):%Y-%m-%d %H:%M}"

    def get_absolute_url(self) -> str:
        return reverse("contest", args=[self.pk])

    @property
    def is_final(self) -> bool:
        return self.heats is not None and self.heat == self.heats.final_number

    @property
    def is_heat(self) -> bool:
        """Whether it decides who goes through to a final, and not who wins."""
        return self.heats is not None and not self.is_final

    @property
    def code(self) -> str:
        return self.night.code

    @property
    def most_players(self) -> int:
        return MOST_NAMES_IN_A_NIGHT if self.together and not self.heats_id else MOST_PLAYERS

    @property
    def runs_itself(self) -> bool:
        """True if its rounds go on without a missing phone, with no action by the host."""
        return self.together and (self.party or self.night.on_phones)

    @property
    def title(self) -> str:
        if self.party:
            return f"{_('Party')} · {self.rules_label}"
        if not (self.heats and self.heat):
            return self.rules_label
        return f"{self.heats.label(self.heat)} · {self.rules_label}"

    def is_unsealed(self, round_number: int) -> bool:
        return not self.sealed_at or round_number == self.play_off_round

    def round(self, number: int) -> Round:
        """The settings of a round. The warm-up is round 0, and play-offs come last."""
        if number == WARM_UP_ROUND:
            return Round(RoundPurpose.PAR, self.warm_up_seed, WARM_UP_PIECES, None, self.together)
        seed = self.round_seeds[number - 1]
        if self.party:
            challenge, multiple = self.challenges[number - 1], MULTIPLES[number - 1]
            counts, limit = (
                RoundPurpose.PLACE if multiple else RoundPurpose.BOOST,
                self.round_seconds,
            )
            return Round(
                counts, seed, None, limit and limit * 1000, self.together, challenge, multiple
            )
        if number > self.rounds:
            return Round(RoundPurpose.TIE_BREAK, seed, PLAY_OFF_PIECES, None, self.together)
        shared = seed if self.same_pieces or self.together else ""
        time_limit = self.turn_minutes and self.turn_minutes * 60_000
        return Round(RoundPurpose.TOTAL, shared, self.turn_pieces, time_limit, self.together)

    def round_label(self, number: int) -> str:
        if number == WARM_UP_ROUND:
            return _("Warm-up")
        if self.party:
            return str(CARDS[self.challenges[number - 1]].title)
        if number <= self.rounds:
            return _("Round %(round)d") % {"round": number}
        if number == self.rounds + 1:
            return _("Play-off")
        return _("Play-off %(number)d") % {"number": number - self.rounds}
