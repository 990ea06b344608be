"""A party on phones, which runs itself."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support import kills
from tests.support.local import eventually, sync
from tests.support.rooms import Room

pytestmark = pytest.mark.usefixtures("hub")
NAMES = ["Ana", "Bo", "Cy"]


async def after_together(guest):
    room = await Room.of(guest, party="on")
    sockets = await room.start(*[await room.open(name) for name in NAMES])
    for pieces, socket in zip([8, 3, 1], sockets, strict=True):
        await socket.place(pieces)
        await socket.command("end", "over")
    return room


async def start_by_itself(room, *names):
    sockets = [await room.open(name) for name in names]
    await room.run_out_the_count()
    for socket in sockets:
        await socket.until(phase="countdown")
    for socket in sockets:
        await socket.wait(3000 if socket is sockets[0] else 0)
    return sockets


async def rounds(room):
    return (await sync(room.evening.get, "standings.json")).json()["rounds"]


async def test_together_has_one_bar_for_the_room(guest):
    room = await Room.of(guest, party="on")
    ana, bo, cy = await room.start(*[await room.open(name) for name in NAMES])
    fields = [ana.state[name] for name in ["challenge", "figure", "boost", "warm_up"]]
    assert fields == ["together", 0, 1, True]
    assert ana.state["board"] == bo.state["board"]
    await ana.act("soft_drop")
    assert ana.state["figure"] == 1
    await ana.place(8)
    await ana.command("end", "over")
    await bo.place(8)
    await cy.until(bar={"rows": ana.state["lines"] + bo.state["lines"], "target": 24})
    assert cy.state["bar"]["rows"] > 0
    assert cy.state["chase"] is None


async def test_the_next_round_comes_by_itself_and_is_raced_with_boosts(guest):
    room = await after_together(guest)
    assert await sync(room.count_ends_at) is None
    await room.open("Ana")
    ends_at = await eventually(room.count_ends_at)
    assert ends_at - timezone.now() < timedelta(seconds=12)
    ana, bo, cy = await start_by_itself(room, *NAMES)
    assert 1 == ana.state["boost"] < bo.state["boost"] < cy.state["boost"]
    assert not cy.state["warm_up"]
    await cy.place(1)
    total = int(cy.state["figure"] * cy.state["boost"] + 0.5)
    await ana.until(chase={"place": 2, "name": "Cy", "gap": -total})


async def test_one_count_closes_a_round_on_all_who_are_away_with_what_they_have(guest):
    room = await after_together(guest)
    ana, bo = await start_by_itself(room, "Ana", "Bo")
    await bo.place(2)
    await bo.close()
    await ana.command("end", "over")
    await room.run_out_the_count()
    await eventually(lambda: room.evening.scoreboard.due.round == 3)
    results = {e["name"]: (e["figure"], e["points"]) for e in (await rounds(room))[1]["results"]}
    assert results == {"Bo": (bo.state["figure"], 3), "Ana": (0, 2), "Cy": (None, 0)}


async def test_a_phone_that_missed_the_start_plays_at_once_beside_the_others(guest):
    room = await after_together(guest)
    ana, _ = await start_by_itself(room, "Ana", "Bo")
    await room.start(await room.open("Cy"))
    assert sorted(await room.playing()) == NAMES
    assert (await ana.act("left"))["phase"] == "playing"


async def test_a_round_waits_for_someone_without_a_phone(guest):
    room = await Room.of(guest, ["Ana"], ["Gran", "Tom"], party="on")
    for socket in await room.start(await room.open("Ana"), await guest.play(room.path)):
        await socket.command("end", "over")
    assert await room.playing() == ["Tom"]
    assert await sync(lambda: room.evening.scoreboard.schedule.count) is None


async def test_a_round_goes_on_with_the_same_pieces_and_boost_after_a_kill(guest):
    room = await after_together(guest)
    *_, cy = await start_by_itself(room, *NAMES)
    await cy.place(3)
    await cy.command("pause", "paused")
    await cy.close()
    await sync(kills.restart)
    again = await room.open("Cy")
    kept = ["turn", "challenge", "figure", "boost", "board", "next", "marks"]
    assert [again.state[name] for name in kept] == [cy.state[name] for name in kept]
