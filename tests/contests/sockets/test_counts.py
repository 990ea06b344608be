"""Nobody holds up the room."""

from datetime import timedelta

import pytest
from django.utils import timezone

from contests.models import Night, Turn
from contests.nights import counts
from contests.nights.changing import settle_now
from tests.support import records
from tests.support.local import eventually, sync
from tests.support.phones import seat_all
from tests.support.rooms import Room, finish
from tests.support.turns import contest_of, watch


@pytest.fixture
async def room(hub, guest):
    return await Room.of(guest)


def seconds_until(moment):
    return (moment - timezone.now()) / timedelta(seconds=1)


async def play_without_cy(room):
    ana, bo = [await room.ready(name) for name in ["Ana", "Bo"]]
    await room.do("go")
    for socket in [ana, bo]:
        await socket.until(phase="countdown")
    await ana.wait(3000)
    await finish(ana, 2)
    assert await sync(room.count_ends_at) is None
    await finish(bo, 1)
    return ana, bo


async def test_with_more_than_half_ready_the_rest_start_after_twenty_seconds(room, outsider):
    screen, unready = await watch(outsider, room.evening.contest), await room.open("Cy")
    ana = await room.ready("Ana")
    assert await sync(room.count_ends_at) is None
    before = timezone.now()
    bo = await room.ready("Bo")
    ends_at = await sync(room.count_ends_at)
    assert before <= ends_at - timedelta(seconds=20) <= timezone.now()
    while not (count := (await screen.next_of("standings"))["detail"]["count"]):
        pass
    assert count == {"ends_at": ends_at.timestamp() * 1000, "missing": "Cy"}
    assert "Press Ready, or the others" in (await sync(room.phones["Cy"].page)).text
    assert "Waiting for <bdi" in (await sync(room.phones["Bo"].page)).text

    await room.run_out_the_count()
    for socket in [ana, bo]:
        await socket.until(phase="countdown")
    assert (await unready.close_code(), await room.playing()) == (4002, ["Ana", "Bo"])
    assert "started without you" in (await sync(room.phones["Cy"].page)).text


async def test_it_runs_out_with_nobody_doing_anything(room, monkeypatch):
    monkeypatch.setattr(counts, "LENGTH", timedelta(seconds=0.5))
    ana, bo = [await room.ready(name) for name in ["Ana", "Bo"]]
    for socket in [ana, bo]:
        await socket.until(phase="countdown")


async def test_half_is_not_enough(hub, guest):
    room = await Room.of(guest, ["Ana", "Bo"])
    await room.ready("Ana")
    assert await sync(room.count_ends_at) is None
    assert await room.do("hold") == "No count is running."


async def test_a_contest_that_a_program_set_up_has_the_count_too(hub, guest):
    room, names = Room(), ["Ana", "Bo", "Cy"]
    contest, _ = await contest_of(guest, names, together=True)
    room.code = contest.code
    room.phones = dict(zip(names, await seat_all(guest, contest, names), strict=True))
    ana, bo = [await room.ready(name) for name in ["Ana", "Bo"]]
    await room.run_out_the_count()
    await ana.until(phase="countdown")
    await bo.until(phase="countdown")
    await ana.wait(3000)
    for socket in [ana, bo]:
        await finish(socket, 1)
    # But whoever missed the start keeps their turn, as they always have.
    assert await sync(room.count_ends_at) is None


async def test_the_host_can_hold_it_and_then_start_sooner(room):
    ana, bo = [await room.ready(name) for name in ["Ana", "Bo"]]
    assert [await room.do("hold") for _twice in range(2)] == [None, "No count is running."]
    await bo.close()
    bo = await room.ready("Bo")
    assert await sync(room.count_ends_at) is None
    assert "on hold" in (await sync(room.evening.get)).text
    assert await room.do("go") is None
    await ana.until(phase="countdown")
    assert not (await sync(Night.objects.get)).count_held


async def test_it_stops_when_too_few_are_ready_again(room):
    ana, _bo = [await room.ready(name) for name in ["Ana", "Bo"]]
    await eventually(room.count_ends_at)
    await ana.close()
    await eventually(lambda: room.count_ends_at() is None)


async def test_the_room_goes_on_without_a_phone_that_never_came(room):
    await play_without_cy(room)
    await room.run_out_the_count()
    await eventually(lambda: room.evening.scoreboard.finished)
    assert await sync(lambda: room.evening.table) == [(1, "Ana", 2, 1), (2, "Bo", 1, 0)]

    cy = room.phones["Cy"]
    assert "Count me in next time" in (await sync(cy.page)).text
    await sync(room.evening.rematch)
    assert await room.playing() == ["Ana", "Bo"]
    await sync(cy.post, f"/join/{room.code}/seat/")
    assert await room.playing() == ["Ana", "Bo", "Cy"]


async def test_a_turn_that_has_begun_is_ended_only_by_the_host_and_keeps_its_score(room):
    ana, bo, cy = await room.start(*[await room.open(name) for name in room.phones])
    await cy.act("soft_drop", "soft_drop", "soft_drop")
    await cy.command("pause", "paused")
    await finish(ana, 2)
    await finish(bo, 4)
    await cy.until(chase={"place": 2, "name": "Bo", "gap": -1})
    await eventually(lambda: "Go on without" in room.evening.get().text)
    assert await sync(room.count_ends_at) is None
    assert await room.do("go-on", turn=cy.state["turn"]) is None
    await eventually(lambda: room.evening.scoreboard.finished)
    assert await sync(lambda: room.evening.scores) == {"Bo": 4, "Cy": 3, "Ana": 2}


async def test_a_missed_round_costs_only_that_round_and_a_second_withdraws(hub, guest):
    room = await Room.of(guest, rounds=3)
    for playing in [["Bo", "Cy", "Ana"], ["Ana", "Bo"]]:
        await play_without_cy(room)
        await room.run_out_the_count()
        await eventually(lambda: room.evening.scoreboard.schedule.gathering)
        assert await room.playing() == playing


async def test_nothing_runs_out_in_an_empty_room_and_the_count_then_begins_again(room, outsider):
    for socket in await play_without_cy(room):
        await socket.close()
    await eventually(lambda: not Turn.objects.filter(session__held=True).exists())
    await sync(settle_now, room.evening.contest.night_id)
    await sync(records.run_out_counts)
    await sync(settle_now, room.evening.contest.night_id)
    assert await room.playing() == ["Cy"]

    await watch(outsider, room.evening.contest)
    await eventually(lambda: seconds_until(room.count_ends_at()) > 0)
    assert await room.playing() == ["Cy"]


async def test_when_everyone_drops_out_at_once_the_room_waits(room):
    for socket in await room.start(*[await room.open(name) for name in room.phones]):
        await socket.command("pause", "paused")
    await eventually(lambda: Turn.objects.filter(session__phase="paused").count() == 3)
    assert "Nobody is keeping" in await room.do("go-on", turn=await room.turn_of("Bo"))
    assert await sync(room.count_ends_at) is None


async def test_someone_who_has_no_phone_is_never_left_behind(hub, guest):
    room = await Room.of(guest, without_phones=["Gran"])
    sockets = [await room.ready(name) for name in room.phones]
    await room.run_out_the_count()
    for socket in sockets:
        await socket.until(phase="countdown")
    await sockets[0].wait(3000)
    for socket in sockets:
        await finish(socket, 1)
    assert (await room.playing(), await sync(room.count_ends_at)) == (["Gran"], None)


async def test_a_play_off_can_go_on_without_a_phone_that_has_gone(hub, guest):
    room = await Room.of(guest, ["Ana", "Bo"])
    for socket in await room.start(await room.open("Ana"), await room.open("Bo")):
        await finish(socket, 1)
    await room.do("play-off")
    ana = await room.ready("Ana")
    await room.do("go")
    await ana.until(phase="countdown")
    await ana.wait(3000)
    await finish(ana, 1)
    assert "Go on without" in (await sync(room.evening.get)).text
    assert await room.do("go-on", turn=await room.turn_of("Bo")) is None
    assert await sync(room.evening.column, "rank") == {"Ana": 1, "Bo": 2}
