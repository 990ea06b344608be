"""Brings live turns into line with their contest, after it has been changed."""

from contests.live.topics import changes_topic
from contests.models import Contest, Night
from contests.results.scoreboard import Scoreboard
from games.live import ownership
from games.live.hub import Hub
from games.play.phases import Reason


async def stop_turns(hub: Hub, night: Night, *, host_moved: bool = False) -> None:
    """End each turn that can never be played, and pause each that now has to wait."""
    for scoreboard in await hub.write(_with_unended_turns, night=night):
        await _stop(hub, scoreboard, host_moved=host_moved)
    hub.relay.publish(changes_topic(night.code), {})


async def stop_turns_everywhere(hub: Hub) -> None:
    """For a server that died between recording a host's action and carrying it out."""
    for night in {each.contest.night for each in await hub.write(_with_unended_turns)}:
        await stop_turns(hub, night)


def _with_unended_turns(**filters: object) -> list[Scoreboard]:
    contests = Contest.objects.filter(turns__session__isnull=False, turns__session__ended_at=None)
    return Scoreboard.of_all([*contests.filter(**filters).select_related("night").distinct()])


async def _stop(hub: Hub, scoreboard: Scoreboard, *, host_moved: bool) -> None:
    why = Reason.CONTEST_OVER if scoreboard.finished else Reason.HOST
    queue = scoreboard.queue
    # An attempt whose retake is taken back goes on from where it was.
    may_go_on = {*queue.waiting, *queue.retakes.values()}
    may_play = None if host_moved or scoreboard.contest.awaits_heats else scoreboard.due
    for turn in scoreboard.all_turns:
        session = turn.session
        if session is None or turn.ended:
            continue
        if turn not in may_go_on and (turn.begun or session.held):
            await ownership.end(hub, session.pk, why)
        elif session.held and turn != may_play:
            await ownership.set_aside(hub, session.pk, Reason.HOST_MOVED if host_moved else why)
