"""Brings live turns into line with their contest, after the host has changed it."""

from contests.models import Contest, Night
from contests.scoreboard import Scoreboard
from contests.topics import changes_topic
from games.live import ownership
from games.live.hub import Hub
from games.play.phases import Reason


async def _settle(hub: Hub, scoreboard: Scoreboard, *, host_moved: bool) -> None:
    """End each turn that can no longer be played, and stop each that now has to wait."""
    why = Reason.CONTEST_OVER if scoreboard.finished else Reason.HOST
    for turn in scoreboard.all_turns:
        session = turn.session
        if session is None or turn.ended:
            continue
        if turn not in scoreboard.queue and (turn.begun or session.held):
            await ownership.end(hub, session.pk, why)
        elif session.held and (turn != scoreboard.due or host_moved):
            await ownership.set_aside(hub, session.pk, Reason.HOST_MOVED if host_moved else why)


def _unsettled(**filters: object) -> list[Scoreboard]:
    contests = Contest.objects.filter(turns__session__isnull=False, turns__session__ended_at=None)
    return [*map(Scoreboard, contests.filter(**filters).select_related("night").distinct())]


async def settle_night(hub: Hub, night: Night, *, host_moved: bool = False) -> None:
    for scoreboard in await hub.write(_unsettled, night=night):
        await _settle(hub, scoreboard, host_moved=host_moved)
    hub.relay.publish(changes_topic(night.code), {})


async def settle_all(hub: Hub) -> None:
    """For a server that died between recording a host's action and carrying it out."""
    for night in {scoreboard.contest.night for scoreboard in await hub.write(_unsettled)}:
        await settle_night(hub, night)
