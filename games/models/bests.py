from django.db import models, transaction

from engine import Rules
from games.models.flags import Concern, Flag
from games.models.players import Player
from games.models.rules import RulesFields, rule_fields
from games.models.sessions import GameSession
from games.play import drop_rate
from games.play.damage import DamagedError


class PersonalBestManager(models.Manager["PersonalBest"]):
    def score_to_beat(self, session: GameSession) -> int | None:
        """The best apart from `session`, which may have just become the best itself."""
        key = {"player_id": session.player_id, **rule_fields(session.rules)}
        best = self.filter(**key).first()
        if best is None or best.session_id != session.pk:
            return best.score if best else None
        return session.others().best_first().values_list("score", flat=True).first()

    @transaction.atomic
    def recompute(self, player_id: int, rules: Rules) -> None:
        """Work the best out again from the sessions, after one is ended, voided or moved."""
        Player.objects.lock(player_id)
        key = {"player_id": player_id, **rule_fields(rules)}
        sessions = GameSession.objects.towards_bests().filter(**key).best_first()
        best = sessions.values("id", "score").first()
        if best is None:
            self.filter(**key).delete()
        elif not self.filter(**key, session=best["id"], score=best["score"]).exists():
            record = {"session_id": best["id"], "score": best["score"]}
            self.update_or_create(record, None, **key)[0].check_drop_rate()


class PersonalBest(RulesFields):
    player = models.ForeignKey(Player, models.CASCADE, related_name="bests")
    session = models.OneToOneField(GameSession, models.CASCADE, related_name="best")
    score = models.PositiveBigIntegerField()

    objects = PersonalBestManager()

    class Meta:
        ordering = ("-game", "speed", "steady")
        constraints = (
            models.UniqueConstraint(
                name="one_best_per_speed", fields=("player", "game", "speed", "steady")
            ),
        )

    def __str__(self) -> str:
        return f"{self.rules_label}: {self.score}"

    def check_drop_rate(self) -> None:
        try:
            if finding := drop_rate.finding(self.session.replay().events):
                Flag.objects.raise_once(self.session, Concern.TOO_FAST, finding)
        except DamagedError as error:
            Flag.objects.raise_damage(self.session, error)
