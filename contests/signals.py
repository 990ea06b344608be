"""Signal receivers that update turns, nights and clubs, of which `games` knows nothing."""

from typing import Any
from uuid import UUID

from django.db.models import Q
from django.db.models.signals import post_delete, pre_delete
from django.dispatch import receiver

from contests.models import Night, Turn
from contests.nights import finals
from contests.nights.changing import changing, changing_club, lock_hosts, note_turns
from contests.results import attempts
from games.models import GameSession, User
from games.models.sessions import ended_by_damage, turns_changing, void_changed, void_changing


@receiver(post_delete, sender=Turn)
def _delete_session_with_turn(instance: Turn, **kwargs: Any) -> None:
    if instance.session_id:
        GameSession.objects.filter(pk=instance.session_id).delete()


@receiver(pre_delete, sender=User)
def _delete_their_clubs(instance: User, **kwargs: Any) -> None:
    # All at once, since one club after another would not be the order in which others lock them.
    theirs = Q(in_club__club__owner=instance) | Q(removal__club__owner=instance)
    lock_hosts(*set(Night.objects.filter(theirs).values_list("host", flat=True)))
    for club_id in instance.clubs.values_list("pk", flat=True):
        with changing_club(club_id) as club:
            instance.clubs.filter(pk=club.pk).delete()


@receiver(turns_changing)
def _follow_turns(sessions: list[UUID], ended: list[UUID], **kwargs: Any) -> None:
    note_turns(sessions, ended)


@receiver(ended_by_damage)
def _start_damaged_turn_anew(session: GameSession, **kwargs: Any) -> None:
    for turn in Turn.objects.filter(session=session, replaced=False):
        with changing(turn.contest.night_id):
            if turn.contest.is_unsealed(turn.round):
                Turn.objects.filter(pk=turn.pk).update(replaced=True)
                place = {"round": turn.round, "position": turn.position}
                turn.contest.turns.create(entrant=turn.entrant, **place)


@receiver(void_changing)
def _lock_its_night(session: GameSession, **kwargs: Any) -> None:
    Night.objects.filter(contests__turns__session=session).lock_all()


@receiver(void_changed)
def _follow_void(session: GameSession, **kwargs: Any) -> None:
    for turn in Turn.objects.filter(session=session):
        with changing(turn.contest.night_id) as night:
            attempts.recount(turn)
            contest = night.contests.get(pk=turn.contest_id)
            if not (contest.is_final or contest.discarded_at):
                finals.require_same_finalists(contest)
