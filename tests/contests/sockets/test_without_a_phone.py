"""Whoever has no phone races on the host's device, or on one that is lent."""

import json

import pytest

from contests.models import Person
from tests.support.local import sync
from tests.support.phones import answer
from tests.support.rooms import Room, finish


@pytest.fixture
async def room(hub, guest):
    return await Room.of(guest, ["Ana", "Bo"], without_phones=["Gran", "Tom", "Ida"])


@pytest.fixture
async def after_the_phones(room):
    assert await room.playing() == ["Gran", "Ana", "Bo"]
    sockets = [await room.host.play(room.path), await room.open("Ana"), await room.open("Bo")]
    for score, socket in enumerate(await room.start(*sockets), start=1):
        await finish(socket, score)
    return room


async def test_the_rest_play_together_too_and_the_phone_goes_back_by_itself(after_the_phones):
    room, ana = after_the_phones, after_the_phones.phones["Ana"]
    assert await room.playing() == ["Tom"]
    assert await sync(ana.lend, await room.turn_of("Ida")) is None
    assert await room.playing() == ["Tom", "Ida"]
    tom, ida = await room.start(await room.host.play(room.path), await room.open("Ana"))
    assert (tom.state["player"], ida.state["player"]) == ("Tom", "Ida")
    await finish(ida, 5)
    page = await sync(ana.page)
    assert (page.context["phone"].name, page.context["phone"].lent_to) == ("Ana", "")
    assert await ana.refusal(ana.socket_path) == 4002
    await finish(tom, 4)
    scores = await sync(lambda: room.evening.scores)
    assert scores == {"Ida": 5, "Tom": 4, "Bo": 3, "Ana": 2, "Gran": 1}


async def test_a_lent_phone_has_the_borrowers_settings_for_that_turn_only(after_the_phones):
    room, (ana, bo) = after_the_phones, after_the_phones.phones.values()
    await sync(Person.objects.filter(name="Ida").update, language="de")
    await sync(Person.objects.filter(name="Ana").update, preferences={"mirrored": True})
    await sync(ana.lend, await room.turn_of("Ida"))
    page = await sync(ana.page)
    settings = page.context["page"]
    assert (page["Content-Language"], settings["preferences"]["mirrored"]) == ("de", False)

    async def save(phone):
        change = json.dumps({"gentle": True})
        return (
            await sync(phone.post, settings["preferencesUrl"], change, "application/json")
        ).status_code

    assert (await save(ana), await save(bo)) == (204, 404)
    saved = await sync(lambda: dict(Person.objects.values_list("name", "preferences")))
    assert (saved["Ida"], saved["Ana"]) == ({"gentle": True}, {"mirrored": True})
    for socket in await room.start(await room.host.play(room.path), await room.open("Ana")):
        await finish(socket, 1)
    assert await save(ana) == 404
    assert (await sync(ana.page))["Content-Language"] == "en"


async def test_a_phone_is_lent_only_while_it_waits_and_only_to_someone_without_one(room):
    ana, bo = room.phones.values()
    tom = await room.turn_of("Tom")
    assert "needs no phone" in await sync(ana.lend, tom)
    sockets = [await room.host.play(room.path), await room.open("Ana"), await room.open("Bo")]
    await room.start(*sockets)
    await finish(sockets[1], 1)
    for turn in [await room.turn_of("Bo"), await room.turn_of("Gran"), "x", "\0", 10**30]:
        assert "needs no phone" in await sync(ana.lend, turn)
    assert [await sync(ana.lend, tom) for _twice in range(2)] == [None, None]
    assert "needs no phone" in await sync(ana.lend, await room.turn_of("Ida"))
    await finish(sockets[2], 1)
    assert "needs no phone" in await sync(bo.lend, tom)


@pytest.mark.parametrize("how", ["taken back", "removed"])
async def test_a_loan_that_ends_early_leaves_the_turn_to_the_host(after_the_phones, how):
    room, ana = after_the_phones, after_the_phones.phones["Ana"]
    await sync(ana.lend, await room.turn_of("Ida"))
    tom, ida = await room.start(await room.host.play(room.path), await room.open("Ana"))
    await ida.act("soft_drop", "soft_drop")
    if how == "removed":
        await sync(answer, room.host, room.code, "remove", "Ana")
    else:
        await sync(ana.lend, "")
    assert await ida.close_code() == (4003 if how == "removed" else 4002)
    await finish(tom, 1)
    again = await room.host.play(room.path)
    assert (again.state["player"], again.state["score"]) == ("Ida", 2)


async def test_each_is_told_their_place_and_the_gap_to_the_next(hub, guest):
    room = await Room.of(guest)
    await sync(room.evening.do, "head-start", name="Cy", points=10)
    ana, bo, cy = await room.start(*[await room.open(name) for name in room.phones])
    await ana.act(*["soft_drop"] * 4)
    await bo.act("soft_drop")
    await bo.until(chase={"place": 3, "name": "Ana", "gap": -3})
    await ana.until(chase={"place": 2, "name": "Cy", "gap": -6})
    await cy.until(chase={"place": 1, "name": "Ana", "gap": 6}, banked=10)
    await finish(ana, 8)
    await cy.until(chase={"place": 2, "name": "Ana", "gap": -2})


async def test_no_phone_can_take_the_turn_that_races_on_the_hosts_device(room):
    await room.do("withdraw", who="Ana")
    ana = room.phones["Ana"]
    assert "needs no phone" in await sync(ana.lend, await room.turn_of("Tom"))
    await sync(ana.post, f"/join/{room.code}/seat/")
    assert "needs no phone" in await sync(ana.lend, await room.turn_of("Gran"))
    assert await sync(ana.lend, await room.turn_of("Tom")) is None
