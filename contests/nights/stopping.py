"""Ends the turns that can never be played out, and pauses those that now have to wait."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple
from uuid import UUID

from contests.models import Night, Turn
from contests.results.scoreboard import Scoreboard
from contests.results.status import Schedule
from games.live import ownership
from games.live.hub import Hub
from games.play.phases import Reason


class Order(NamedTuple):
    stop: Callable[[Hub, UUID, Reason], Awaitable[None]]
    session_id: UUID
    why: Reason


async def stop_turns(night: Night, hub: Hub) -> None:
    """Ends or pauses the night's turns that must stop, by their rows as they are now."""

    def read() -> list[Order]:
        found = Night.objects.filter(pk=night.pk)
        return [order for n in found for each in contests_in_play(n) for order in orders_for(each)]

    await asyncio.gather(*(stop(hub, session, why) for stop, session, why in await hub.write(read)))


def contests_in_play(night: Night) -> list[Scoreboard]:
    """The scoreboards of the contests that have an unended session."""
    unended = night.contests.filter(turns__session__isnull=False, turns__session__ended_at=None)
    return Scoreboard.of_all([*unended.distinct()])


def orders_for(scoreboard: Scoreboard) -> list[Order]:
    contest, orders = scoreboard.contest, []
    why = Reason.HOST if scoreboard.due or contest.awaits_heats else Reason.CONTEST_OVER
    # A night can be carried on, a contest brought back, and a retake taken back.
    some_day = Schedule(contest, scoreboard.all_turns, goes_on=True)
    may_go_on = {t for t in [*some_day.waiting, *some_day.retakes.values()] if not t.cut_short}
    for turn in scoreboard.all_turns:
        if not (session := turn.session) or turn.ended:
            continue
        if turn not in may_go_on and (turn.begun or session.held):
            orders.append(Order(ownership.end, session.pk, why))
        elif session.held and (lost := _why_its_device_may_not_play(turn)):
            orders.append(Order(ownership.set_aside, session.pk, lost))
        elif session.held and not _is_called_for(scoreboard, turn):
            orders.append(Order(ownership.set_aside, session.pk, why))
    return orders


def _is_called_for(scoreboard: Scoreboard, turn: Turn) -> bool:
    """True if the turn may go on now. Phones play only in the contest that the room follows."""
    night = turn.contest.night
    is_followed = turn.contest_id == night.focus_id
    return turn in scoreboard.playable and (is_followed or turn.device == night.host)


def _why_its_device_may_not_play(turn: Turn) -> Reason | None:
    night = turn.contest.night
    if turn.device and turn.device in {night.host, turn.phone}:
        return None
    if night.people.filter(seat=turn.device).exclude(seat="").exists():
        return Reason.HOST  # A lent phone has gone back to its owner.
    had_a_seat = night.seat_requests.filter(device=turn.device).exists()
    return Reason.SEAT_REMOVED if had_a_seat else Reason.HOST_MOVED
