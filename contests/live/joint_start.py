"""Starts the turns that are played all at once.

The database decides who is in, because their sockets may be on different servers. Each socket
then hears of it on the relay, or failing that reads it from its turn's row.
"""

from uuid import UUID

from django.db import transaction
from django.utils import timezone

from contests.live.topics import start_topic
from contests.models import Contest, Turn
from contests.results.scoreboard import Scoreboard
from games.live.hub import Hub


def start(scoreboard: Scoreboard) -> list[Turn]:
    """Call under the night's lock. Gives those who are in; whoever is not connected plays later."""
    gathering, turns = scoreboard.queue.gathering, scoreboard.contest.turns
    present = [turn for turn in gathering if turn.is_connected]
    turns.filter(pk__in=[turn.pk for turn in present]).update(joint_start=timezone.now())
    turns.filter(pk__in=[turn.pk for turn in gathering if turn not in present]).update(put_off=True)
    return present


@transaction.atomic
def start_if_all_are_ready(contest_id: UUID) -> list[Turn]:
    if not (contest := Contest.objects.locked(contest_id)):
        return []
    scoreboard = Scoreboard.of(contest)
    return start(scoreboard) if all(t.is_ready for t in scoreboard.queue.gathering) else []


@transaction.atomic
def note_ready(turn: Turn, epoch: int) -> bool:
    """False if the turn has no others to wait for."""
    contest = Contest.objects.locked(turn.contest_id)
    if contest is None or turn not in Scoreboard.of(contest).queue.gathering:
        return False
    contest.turns.filter(pk=turn.pk).update(ready_epoch=epoch)
    return True


def announce(hub: Hub, turns: list[Turn]) -> None:
    if turns:
        hub.relay.publish(start_topic(turns[0].contest_id), {"turns": [t.pk for t in turns]})
