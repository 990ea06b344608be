"""`games` knows nothing of contests, so what happens to a turn's session is followed up here."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from contests.clubs import filing
from contests.live.topics import announce_change
from contests.models import WARM_UP_ROUND, Contest, Turn
from contests.results import attempts, pars
from contests.results.scoreboard import Scoreboard
from contests.setup import finals
from games.models import GameSession
from games.models.sessions import ended_by_damage, turn_ended, void_changed


@receiver(post_delete, sender=Turn)
def _delete_session_with_turn(instance: Turn, **kwargs: Any) -> None:
    if instance.session_id:
        GameSession.objects.filter(pk=instance.session_id).delete()


@receiver(ended_by_damage)
def _start_damaged_turn_anew(session: GameSession, **kwargs: Any) -> None:
    turn = Turn.objects.filter(session=session, replaced=False).first()
    if turn and turn.contest.is_unsealed(turn.round):
        turn.replaced = True
        turn.save(update_fields=["replaced"])
        turn.contest.turns.create(entrant=turn.entrant, round=turn.round, position=turn.position)


@receiver(turn_ended)
def _let_the_final_go_ahead(session: GameSession, **kwargs: Any) -> None:
    finals.update_waiting(heats__contests__turns__session=session)


@receiver(turn_ended)
def _follow_warm_up(session: GameSession, **kwargs: Any) -> None:
    if turn := Turn.objects.filter(session=session, round=WARM_UP_ROUND).first():
        with transaction.atomic():
            contest = Contest.objects.locked(turn.contest_id)
            if contest and pars.follow_warm_ups(Scoreboard.of(contest)):
                contest.night.note_edit()


@receiver(turn_ended)
def _file_clubs_night(session: GameSession, **kwargs: Any) -> None:
    kept = Contest.objects.filter(turns__session=session, night__kept__isnull=False)
    # The turns of a contest that is under way count for nothing yet.
    if (contest := kept.select_related("night").first()) and Scoreboard.of(contest).completed:
        filing.lock_and_file(contest.night_id)


@receiver(void_changed)
def _follow_void(session: GameSession, **kwargs: Any) -> None:
    turn = None if session.player_id else Turn.objects.filter(session=session).first()
    if turn and (contest := Contest.objects.locked(turn.contest_id)):
        attempts.recount(turn)
        pars.follow_warm_ups(Scoreboard.of(contest))
        if not (contest.is_final or contest.discarded_at):
            finals.follow_heats(contest)
        contest.night.note_edit()
        filing.file(contest.night)
        transaction.on_commit(partial(announce_change, contest.night))
