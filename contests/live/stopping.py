"""Brings live turns into line with their contest, after it has been changed."""

from contests.live import joint_start
from contests.live.focus import if_followed
from contests.live.topics import changes_topic
from contests.models import Contest, Night, Turn
from contests.results.scoreboard import Scoreboard
from games.live import ownership
from games.live.hub import Hub
from games.play.phases import Reason


async def stop_turns(hub: Hub, night: Night) -> None:
    """End each turn that can never be played, and pause each that now has to wait."""
    for scoreboard in await hub.write(_with_unended_turns, night=night):
        await _stop(hub, scoreboard)
        await _start(hub, scoreboard)
    hub.relay.publish(changes_topic(night.code), {})


async def stop_turns_everywhere(hub: Hub) -> None:
    """For a server that died between recording a host's action and carrying it out."""
    for night in {each.contest.night for each in await hub.write(_with_unended_turns)}:
        await stop_turns(hub, night)


def _with_unended_turns(**filters: object) -> list[Scoreboard]:
    contests = Contest.objects.filter(turns__session__isnull=False, turns__session__ended_at=None)
    return Scoreboard.of_all([*contests.filter(**filters).select_related("night").distinct()])


async def _stop(hub: Hub, scoreboard: Scoreboard) -> None:
    why = Reason.CONTEST_OVER if scoreboard.finished else Reason.HOST
    queue = scoreboard.queue
    # An attempt whose retake is taken back goes on from where it was.
    may_go_on = {turn for turn in [*queue.waiting, *queue.retakes.values()] if not turn.cut_short}
    playable = await _may_stay_open(hub, scoreboard)
    for turn in scoreboard.all_turns:
        session = turn.session
        if session is None or turn.ended:
            continue
        if turn not in may_go_on and (turn.begun or session.held):
            await ownership.end(hub, session.pk, why)
        elif session.held and (lost := await _why_its_device_may_not_play(hub, turn)):
            await ownership.set_aside(hub, session.pk, lost)
        elif session.held and turn not in playable:
            await ownership.set_aside(hub, session.pk, why)


async def _may_stay_open(hub: Hub, scoreboard: Scoreboard) -> list[Turn]:
    """The playable turns, less those on phones if the host has gone on to another contest."""
    contest, host = scoreboard.contest, scoreboard.contest.night.host
    playable = [] if contest.awaits_heats else scoreboard.playable
    on_phones = [turn for turn in playable if turn.is_connected and turn.device != host]
    if on_phones and not await hub.query(if_followed, contest):
        return [turn for turn in playable if turn not in on_phones]
    return playable


async def _why_its_device_may_not_play(hub: Hub, turn: Turn) -> Reason | None:
    night = turn.contest.night
    if turn.device and turn.device in {night.host, turn.entrant.person.seat}:
        return None
    had_a_seat = await hub.query(night.seat_requests.filter(device=turn.device).exists)
    return Reason.SEAT_REMOVED if had_a_seat else Reason.HOST_MOVED


async def _start(hub: Hub, scoreboard: Scoreboard) -> None:
    """The host may have said Go, or have taken out the last one who was not ready."""
    if scoreboard.queue.gathering:
        started = await hub.write(joint_start.start_if_all_are_ready, scoreboard.contest.pk)
    else:
        started = [turn for turn in scoreboard.playable if turn.joint_start and not turn.begun]
    joint_start.announce(hub, started)
