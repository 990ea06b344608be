"""Brings live turns into line with their contest, after the host has changed it."""

from contests.models import Contest
from contests.scoreboard import Scoreboard
from contests.topics import changes_topic
from games.live import ownership
from games.live.hub import Hub
from games.play.phases import Reason


async def settle(hub: Hub, scoreboard: Scoreboard, *, host_moved: bool = False) -> None:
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
    hub.relay.publish(changes_topic(scoreboard.contest.code), {})


async def settle_all(hub: Hub) -> None:
    """For a server that died between recording a host's action and carrying it out."""
    unsettled = Contest.objects.filter(turns__session__isnull=False, turns__session__ended_at=None)
    for contest in await hub.write(lambda: list(unsettled.distinct())):
        await settle(hub, await hub.write(Scoreboard, contest))
