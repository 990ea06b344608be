import uuid
from collections.abc import Generator
from contextlib import closing
from typing import Any, Self, cast

from django.db import models
from django.db.models import Q
from django.dispatch import Signal
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from engine import Replay, Rules
from engine.replay import VERSION, Event
from games.challenges import CARDS, Card, challenge_choices
from games.models.days import DailyRound
from games.models.labels import REASON_LABELS
from games.models.players import Player
from games.models.rules import RulesFields, rule_fields
from games.models.rules import new_seed as new_seed  # noqa: PLC0414  A migration names it here.
from games.play.damage import DamagedError, reading, validated_state
from games.play.phases import Phase, Reason
from games.play.saved import SavedSession
from games.play.session import Limits

# With no input, the slowest game is over in a small part of this.
_TOPS_OUT_ALONE_MS = 3_600_000

# Sent with `session`, inside the transaction that ends one whose record is damaged.
ended_by_damage = Signal()
# Sent with the ids `sessions`, and those of them that have `ended`, at the start of the transaction
# that stores a turn's new phase, or that a device has taken it up or let it go.
turns_changing = Signal()
# Sent with `session` before its row is locked for a void, so that other locks can come first.
void_changing = Signal()
# Sent with `session`, inside the transaction that changes whether it counts. A receiver refuses
# the change by raising ValidationError.
void_changed = Signal()


class Mode(models.TextChoices):
    SOLO = "solo"
    CONTEST = "contest"
    DAILY = "daily", "Today's round, first try"
    PRACTICE = "practice"
    DUEL = "duel", "Beat this"


_MODE_LABELS: dict[str, StrOrPromise] = {
    Mode.DAILY: _("Round of the day"),
    Mode.PRACTICE: _("Practice"),
    Mode.DUEL: _("Beat this"),
}
# A first try at today's round is used up by seeing it.
_UNTOUCHED = Q(mode__in=[Mode.SOLO, Mode.PRACTICE, Mode.DUEL], event_count=0)


class GameSessionQuerySet(models.QuerySet["GameSession"]):
    def unfinished(self) -> Self:
        return self.filter(ended_at=None)

    def untouched(self) -> Self:
        """Solo sessions with no input. Their rows exist only so that a page can reconnect."""
        return self.filter(_UNTOUCHED)

    def deletable(self) -> Self:
        """The untouched sessions that may be deleted: all but those that their player paused."""
        return self.untouched().exclude(pk__in=self.model.objects.set_aside().values("pk"))

    def set_aside(self) -> Self:
        """The unfinished sessions that their player has at some point paused on purpose."""
        return self.unfinished().filter(timeline__kind=Phase.PAUSED, timeline__detail=Reason.PLAYER)

    def played(self) -> Self:
        return self.exclude(_UNTOUCHED)

    def visible(self) -> Self:
        """Leaves out the sessions of deleted accounts, which take a while to be deleted too."""
        gone = list(Player.objects.filter(deleted=True).values_list("pk", flat=True))
        return self.exclude(player__in=gone)

    def ended(self) -> Self:
        return self.played().exclude(ended_at=None)

    def counted(self) -> Self:
        return self.ended().filter(voided_at=None, excluded_at=None)

    def towards_bests(self) -> Self:
        """The counted sessions that can be a best: plain solo ones, on new pieces, that scored."""
        return self.counted().filter(mode=Mode.SOLO, score__gt=0)

    def first_tries(self) -> Self:
        """The counted first tries at daily rounds, which are those rounds' results."""
        return self.counted().filter(mode=Mode.DAILY)

    def best_first(self) -> Self:
        return self.order_by("-score", "ended_at")


class GameSession(RulesFields):
    """One session, solo or a contest's turn, as of its last save."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    mode = models.CharField(max_length=8, choices=Mode.choices)
    player = models.ForeignKey(
        Player, models.CASCADE, null=True, blank=True, related_name="sessions"
    )
    challenge = models.CharField(
        max_length=16, blank=True, db_default="", choices=challenge_choices
    )
    daily = models.ForeignKey(
        DailyRound,
        models.PROTECT,
        null=True,
        blank=True,
        db_index=False,
        related_name="sessions",
        help_text="The day whose pieces it has.",
    )
    seed = models.CharField(max_length=64, default=new_seed)
    replay_version = models.PositiveSmallIntegerField(default=VERSION)
    time_limit = models.PositiveIntegerField(null=True, blank=True, help_text="Milliseconds.")
    piece_limit = models.PositiveSmallIntegerField(null=True, blank=True)

    phase = models.CharField(
        max_length=16, choices=[(phase.value, phase.title()) for phase in Phase]
    )
    reason = models.CharField(max_length=16, blank=True)
    score = models.PositiveBigIntegerField(default=0)
    lines = models.PositiveIntegerField(default=0)
    level = models.PositiveIntegerField(default=1)
    placed = models.PositiveIntegerField("pieces", default=0)
    duration = models.PositiveBigIntegerField(default=0, help_text="Milliseconds of game time.")
    event_count = models.PositiveIntegerField(default=0)
    state = models.JSONField(help_text="A saved session, in a versioned format.")

    epoch = models.PositiveIntegerField(default=1, help_text="Rises with each new owner.")
    held = models.BooleanField(default=False, help_text="Whether that owner still has it.")
    server = models.CharField(
        max_length=16, blank=True, db_default="", help_text="The process that last claimed it."
    )
    lease = models.CharField(max_length=32, blank=True, db_index=True)

    started_at = models.DateTimeField(default=timezone.now, db_index=True)
    saved_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)
    voided_at = models.DateTimeField(null=True, blank=True)
    void_reason = models.CharField(max_length=200, blank=True)
    excluded_at = models.DateTimeField(
        null=True, blank=True, help_text="When its own player took it off their record."
    )

    objects = GameSessionQuerySet.as_manager()

    class Meta:
        verbose_name = "session"
        indexes = (
            models.Index(name="held_sessions", fields=("mode",), condition=Q(held=True)),
            models.Index(
                name="sessions_by_day", fields=("player", "daily"), condition=Q(daily__isnull=False)
            ),
        )
        constraints = (
            # This is what keeps a contest away from everyone's bests and history.
            models.CheckConstraint(
                name="only_solo_sessions_have_a_player",
                condition=Q(~Q(mode="contest"), player__isnull=False)
                | Q(mode="contest", player__isnull=True),
            ),
            models.UniqueConstraint(
                name="one_unfinished_round_per_game_and_mode",
                fields=("player", "game", "mode"),
                condition=Q(ended_at=None),
            ),
            models.UniqueConstraint(
                name="one_first_try_a_day", fields=("daily", "player"), condition=Q(mode="daily")
            ),
        )

    def __str__(self) -> str:
        return f"{self.rules_label}, {timezone.localtime(self.started_at):%Y-%m-%d %H:%M}"

    def get_absolute_url(self) -> str:
        return reverse("replay", args=[self.pk])

    @property
    def rules(self) -> Rules:
        return Rules(self.game, self.speed, self.steady, self.challenge)

    @property
    def card(self) -> Card | None:
        return CARDS.get(self.challenge)

    @property
    def pieces_a_second(self) -> float | None:
        return self.placed * 1000 / self.duration if self.duration else None

    @property
    def limits(self) -> Limits:
        return Limits(time=self.time_limit, pieces=self.piece_limit)

    @property
    def mode_label(self) -> str:
        """The mode's name for players. Empty for a plain solo round and for a turn."""
        return str(_MODE_LABELS.get(self.mode, ""))

    @property
    def reason_label(self) -> str:
        return str(REASON_LABELS.get(self.reason, self.reason))

    def others(self) -> GameSessionQuerySet:
        """The player's other sessions that can be a best under these rules. Empty unless solo."""
        alike = GameSession.objects.filter(player=self.player_id, **rule_fields(self.rules))
        return alike.towards_bests().exclude(pk=self.pk) if self.mode == Mode.SOLO else alike.none()

    def events(self) -> list[Event]:
        if (fetched := getattr(self, "fetched_segments", None)) is not None:
            in_order = sorted(fetched, key=lambda segment: segment.first_index)
            return [(time, action) for segment in in_order for time, action in segment.events]
        segments = self.log_segments.order_by("first_index").values_list("events", flat=True)
        # A damaged segment must not leave the cursor open.
        with closing(cast("Generator[Any]", segments.iterator(1))) as each:
            return [(time, action) for segment in each for time, action in segment]

    def replay(self) -> Replay:
        """The session as a `Replay`. Raises DamagedError unless its log is valid and complete."""
        with reading("log"):
            record = {
                "version": self.replay_version,
                **rule_fields(self.rules),
                "challenge": self.challenge,
                "seed": self.seed,
                # An unfinished session may have been saved again since this row was read.
                "events": self.events()[: None if self.ended_at else self.event_count],
                "duration": self.duration,
            }
            replay = Replay.from_dict(record)
        if len(replay.events) != self.event_count:
            raise DamagedError(f"its log has {len(replay.events)} of {self.event_count} inputs")
        if self.duration - (replay.events[-1][0] if replay.events else 0) > _TOPS_OUT_ALONE_MS:
            raise DamagedError("it lasts far longer than its log")
        return replay

    def saved(self) -> SavedSession:
        """The saved state. Raises DamagedError unless the game could go on from it."""
        state = validated_state(self.state)
        ours = {**rule_fields(self.rules), "seed": self.seed, "time": self.duration}
        is_same = state.game.items() >= ours.items() and state.event_count == self.event_count
        if not is_same or state.game.get("challenge", "") != self.challenge:
            raise DamagedError("its saved state does not belong to its row")
        return state
