from dataclasses import replace
from decimal import Decimal

from django.db import models
from django.db.models import Q
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from contests.models.contests import Contest, Round, RoundPurpose
from contests.models.people import Person
from contests.models.teams import Team
from engine import Rules
from games.models import GameSession
from games.play.phases import Phase, Reason

_HALF = Decimal("0.5")


class Entrant(models.Model):
    """A person in one contest."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="entrants")
    person = models.ForeignKey(Person, models.RESTRICT, related_name="entrants")
    team = models.ForeignKey(
        Team,
        models.RESTRICT,
        null=True,
        blank=True,
        related_name="entrants",
        help_text="Their person's, when the contest began or they entered it.",
    )
    withdrawn = models.BooleanField(default=False)
    qualified = models.BooleanField(default=False, help_text="In a final by way of a heat.")
    head_start = models.PositiveBigIntegerField(default=0, help_text="Added to each counted turn.")
    head_start_typed = models.BooleanField(default=False, help_text="No warm-up changes it then.")

    class Meta:
        ordering = ("pk",)
        constraints = (
            models.UniqueConstraint(name="one_entrant_per_person", fields=("contest", "person")),
        )

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return str(self.person)

    @property
    def badge(self) -> int:
        return self.team.badge if self.team else self.person.badge


class Turn(models.Model):
    """One entrant's go in one round. It gets its session when a device first shows it.

    Its properties are facts about its rows. Its status is worked out in contests.results.status.
    """

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="turns")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="turns")
    round = models.PositiveSmallIntegerField(help_text="0 is the warm-up. Play-offs come last.")
    position = models.IntegerField()
    session = models.OneToOneField(
        GameSession, models.PROTECT, null=True, blank=True, related_name="turn"
    )
    replaced = models.BooleanField(default=False)
    put_off = models.BooleanField(
        default=False,
        help_text="It was interrupted, or left out of a joint start, and has not gone on yet.",
    )
    device = models.CharField(max_length=32, blank=True, help_text="The last to have opened it.")
    lender = models.ForeignKey(
        Person,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Who has lent their phone for it.",
    )
    stood_in = models.BooleanField(
        default=False, help_text="The host's device has opened it in place of its player's phone."
    )
    ready_epoch = models.PositiveIntegerField(
        null=True, blank=True, help_text="Its session's epoch when its player said Ready."
    )
    joint_start = models.DateTimeField(
        null=True, blank=True, help_text="When it was started, along with others."
    )
    cut_short = models.BooleanField(default=False, help_text="The host has said that it is to end.")
    boost = models.DecimalField(
        max_digits=12,
        decimal_places=2,
        null=True,
        blank=True,
        help_text="In a party, what its figure is multiplied by. It is set as its round comes up.",
    )

    class Meta:
        ordering = ("round", "position", "pk")
        constraints = (
            models.UniqueConstraint(
                name="one_turn_per_round", fields=("entrant", "round"), condition=Q(replaced=False)
            ),
        )

    def __str__(self) -> str:
        return f"{self.entrant}, round {self.round}"

    @property
    def begun(self) -> bool:
        return self.session is not None and self.session.phase != Phase.READY

    @property
    def awaits_hand_over(self) -> bool:
        return self.put_off or not self.begun

    @property
    def phone(self) -> str:
        """The device of its player's seat, or one that was lent for it. Empty with neither."""
        return self.entrant.person.seat or (self.lender.seat if self.lender else "")

    @property
    def is_on_hosts_device(self) -> bool:
        """True if the turn is being played, or is to be played, on the host's device.

        The host's device then opens it automatically, and a phone only on request.
        """
        host = self.contest.night.host
        if self.phone == host:
            return True
        return self.device == host and (self.begun or self.stood_in)

    @property
    def played(self) -> bool:
        """True if it has a score or will get one: it is past its first countdown."""
        session = self.session
        if session is None:
            return False
        # The row is written as play begins, when no time may have passed yet.
        begun = session.phase in {Phase.PLAYING, Phase.OVER}
        return begun or bool(session.duration or session.event_count)

    @property
    def damaged(self) -> bool:
        return self.session is not None and self.session.reason == Reason.DAMAGED

    @property
    def voided(self) -> bool:
        return self.session is not None and self.session.voided_at is not None

    @cached_property
    def terms(self) -> Round:
        return self.contest.round(self.round)

    @property
    def rules(self) -> Rules:
        return replace(self.contest.rules, challenge=self.terms.challenge)

    @property
    def seed_is_still_to_play(self) -> bool:
        """True while anyone could yet play its round's pieces, even someone who has withdrawn."""
        contest = self.contest
        if not (self.terms.seed and contest.night.is_readable and contest.is_unsealed(self.round)):
            return False
        others = contest.turns.filter(round=self.round, replaced=False)
        return others.filter(session__ended_at=None).exists()

    @property
    def warm_up(self) -> bool:
        return self.terms.purpose is RoundPurpose.PAR

    @property
    def is_unranked(self) -> bool:
        """True for a warm-up and a party's first round. Both offer the lesson."""
        return self.terms.purpose in {RoundPurpose.PAR, RoundPurpose.BOOST}

    @property
    def play_off(self) -> bool:
        return self.terms.purpose is RoundPurpose.TIE_BREAK

    @property
    def head_start(self) -> int:
        return self.entrant.head_start if self.terms.purpose is RoundPurpose.TOTAL else 0

    @property
    def round_label(self) -> str:
        return self.contest.round_label(self.round)

    @property
    def stage_label(self) -> str:
        """The round's label, such as "Round 2 of 3". Empty for a contest's only round."""
        if self.warm_up or self.play_off:
            return self.round_label
        if self.contest.rounds == 1:
            return ""
        counts = {"round": self.round, "rounds": self.contest.rounds}
        number = _("Round %(round)d of %(rounds)d") % counts
        return f"{number} · {self.round_label}" if self.terms.challenge else number

    @property
    def ended(self) -> bool:
        return self.session is not None and self.session.ended_at is not None

    @property
    def why_not_counted(self) -> str:
        """The reason, for staff, why the turn does not count. Empty if it counts or still may."""
        if self.warm_up:
            return "a warm-up"
        if not self.played:
            out = self.replaced or self.entrant.withdrawn
            return "never played" if out or not self.contest.is_unsealed(self.round) else ""
        if self.replaced:
            return "replaced by a retake"
        return "its round was left out" if self.round in self.contest.left_out_rounds else ""

    @property
    def score(self) -> int | None:
        """The turn's score. None until it has ended, and if staff have voided it."""
        session = self.session
        return session.score if session and session.ended_at and not session.voided_at else None

    def boosted(self, score: int) -> int:
        """The score times the turn's boost. A half is rounded up, as in the pages' scripts."""
        return int(score * self.boost + _HALF) if self.boost else score
