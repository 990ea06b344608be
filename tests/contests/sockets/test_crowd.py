"""Up to 32 at once."""

import asyncio

import pytest

from contests.rules.spotlight import WELLS
from contests.sockets import stream
from tests.support.evening import Evening
from tests.support.local import sync
from tests.support.phones import Phone, open_lobby, start_from_lobby
from tests.support.rooms import Room
from tests.support.services import PATIENCE_SECONDS
from tests.support.turns import watch

NAMES = [f"P{number:02}" for number in range(33)]


def test_32_play_at_once_unless_heats_are_asked_for_and_a_33rd_is_refused(guest, db):
    form = {"players": NAMES[:32], "game": "fall", "together": "on"}
    for more, playing in [({}, 32), ({"party": "on", "heats": "on"}, 32), ({"heats": "on"}, 8)]:
        evening = Evening.at(guest, guest.post("/contests/new/", form | more))
        assert len(evening.scores) == playing
    evening.follow(guest.post("/contests/new/", form | {"players": NAMES[:31]}))
    assert evening.do("add", name=NAMES[31]) is None
    assert "All 32 places are taken" in evening.do("add", name=NAMES[32])
    assert "A night holds 32 names" in guest.post("/contests/new/", form | {"players": NAMES}).text
    assert "A night holds 32 names" in Phone(evening.contest.code).ask(NAMES[32])


def test_a_lobby_makes_heats_only_for_those_who_take_turns(guest, db):
    open_lobby(guest, NAMES[:9])
    assert len(Evening.at(guest, start_from_lobby(guest)).scoreboard.playable) == 9
    assert Evening.at(guest, start_from_lobby(guest, together="")).contest.heats


@pytest.mark.usefixtures("hub")
async def test_a_screen_is_told_of_a_few_wells_and_a_phone_only_of_itself(guest):
    sizes = []
    for count in [9, 18]:
        room = await Room.of(guest, NAMES[:count])
        screen = await watch(guest, room.evening.contest)
        first, second, *_ = await room.start(*[await room.open(name) for name in NAMES[:count]])
        while (message := await screen.receive())["type"] != "spotlight":
            pass
        assert len(set(message["turns"])) == WELLS
        await first.act("soft_drop")
        await second.until(chase={"place": 2, "name": "P00", "gap": -1})
        await first.command("end", "over")
        page = (await sync(room.phones["P00"].get, f"/join/{room.code}/")).text
        assert "<iframe" not in page
        sizes.append((len(page), second.state.keys()))
        assert await room.do("end-night") is None
    (few, fields), (many, fields_among_many) = sizes
    assert many <= few
    assert fields_among_many == fields


async def test_a_well_that_comes_on_show_does_not_wait_out_its_slow_gap(hub, monkeypatch):
    monkeypatch.setattr(stream, "OFF_SHOW_GAP_SECONDS", 3600)
    monkeypatch.setattr(stream, "FRAME_GAP_SECONDS", 0)
    sent = asyncio.Queue()

    async def render(frame):
        return frame["board"]

    well = stream.Stream(hub, render, sent.put)
    well.on_show.clear()
    well.offer({"board": "first"})
    assert await sent.get() == "first"
    well.offer({"board": "second"})
    for _ in range(20):
        await asyncio.sleep(0)
    assert sent.empty()
    well.on_show.set()
    assert await asyncio.wait_for(sent.get(), PATIENCE_SECONDS) == "second"
