"""A seat's sockets: its own turn, the news that is pushed to it, and its cheers."""

import re

import pytest

from contests import topics
from contests.hosting import actions, nights
from contests.live import playing
from contests.models import Night, Turn
from games.live.hub import Hub
from games.models import PersonalBest
from games.web import limits
from tests.support.local import eventually, sync
from tests.support.phones import Phone, answer, seat_all
from tests.support.turns import begun, contest_of, standings, watch


async def follow(visitor, contest, role="phone"):
    feed = await visitor.open(f"/ws/nights/{contest.code}/?as={role}")
    await feed.next_of("version")
    return feed


async def test_a_seat_plays_its_own_turn_and_no_other(hub, guest):
    contest, _ = await contest_of(guest)
    ana, bo = await seat_all(guest, contest, ["Ana", "Bo"])
    anas_turn = (await sync(contest.turns.first)).pk
    assert await bo.refusal(bo.socket_path) == 4002
    assert await bo.refusal(f"{bo.socket_path}?turn={anas_turn}") == 4002
    socket = await begun(ana, ana.socket_path)
    assert await bo.refusal(f"{bo.socket_path}?lease={socket.state['lease']}") == 4001
    await socket.command("end", "over")
    assert await ana.refusal(ana.socket_path) == 4002
    await (await begun(bo, bo.socket_path, 5)).command("end", "over")
    rows = (await standings(guest, contest))["standings"]
    assert [(row["name"], row["score"]) for row in rows] == [("Bo", 5), ("Ana", 3)]
    assert not await sync(PersonalBest.objects.exists)
    assert await bo.refusal(bo.socket_path) == 4002
    await sync(guest.post, f"/contests/{contest.pk}/end-night/")
    assert await bo.refusal(bo.socket_path) == 4004


async def test_the_newer_page_takes_the_turn(hub, guest):
    contest, path = await contest_of(guest)
    (ana,) = await seat_all(guest, contest, ["Ana"])
    phone = await begun(ana, ana.socket_path)
    tablet = await guest.play(path)
    assert (await phone.close_code(), tablet.state["score"]) == (4001, 3)
    assert await ana.refusal(f"{ana.socket_path}?lease={phone.state['lease']}") == 4001
    assert (await ana.play(ana.socket_path)).state["score"] == 3
    assert await tablet.close_code() == 4001


async def test_a_phone_that_loses_its_seat_is_stopped_and_its_turn_is_kept(hub, guest):
    contest, _ = await contest_of(guest)
    (old,) = await seat_all(guest, contest, ["Ana"])
    socket = await begun(old, old.socket_path)
    (new,) = await seat_all(guest, contest, ["Ana"])
    assert await socket.close_code() == 4003
    assert await old.refusal(f"{old.socket_path}?lease={socket.state['lease']}") == 4003
    socket = await new.play(new.socket_path)
    assert (socket.state["phase"], socket.state["score"]) == ("paused", 3)
    await sync(answer, guest, contest.code, "remove", "Ana")
    assert await socket.close_code() == 4003


async def test_moving_the_hosting_does_not_stop_a_phone(hub, guest, outsider):
    contest, _ = await contest_of(guest)
    (ana,) = await seat_all(guest, contest, ["Ana"])
    socket = await begun(ana, ana.socket_path)
    await sync(actions.perform, contest, nights.move_hosting, host=None, device=outsider.device)
    assert (await socket.act("soft_drop"))["score"] == 4


def version_of(page):
    return re.search(r'data-version="(.+?)"', page.text)[1]


async def fetches_for(feed, page):
    """Whether a page would fetch itself on the way to the version that `page` has."""
    shown, heard = feed.messages[-1]["version"], []
    while shown != version_of(page):
        message = await feed.receive()
        heard.append(message["same_as"] != shown)
        shown = message["version"]
    return any(heard)


async def test_a_device_fetches_only_when_its_own_page_has_changed(hub, guest, outsider):
    contest, path = await contest_of(guest)
    (late,) = await seat_all(guest, contest, ["Di"])
    bo = Phone(contest.code)
    await sync(bo.ask, "Bo")
    roles = {guest: "host", bo: "phone", late: "phone", outsider: "reader"}
    feeds = [await follow(who, contest, role) for who, role in roles.items()]
    await sync(answer, guest, contest.code, "admit", "Bo")
    page = await sync(bo.page)
    assert [await fetches_for(feed, page) for feed in feeds] == [True, True, False, False]

    await (await begun(guest, path)).command("end", "over")
    page = await sync(bo.page)
    assert "Your turn" in page.text
    assert [await fetches_for(feed, page) for feed in feeds] == [True, True, False, True]


async def test_cheers_reach_the_screen_once_a_second_and_only_from_a_seat(hub, guest, outsider):
    contest, _ = await contest_of(guest)
    ana, bo = await seat_all(guest, contest, ["Ana", "Bo"])
    waiting = Phone(contest.code)
    await sync(waiting.ask, "Rude")
    screen = await watch(outsider, contest)
    anas, bos, *others = [await follow(who, contest) for who in [ana, bo, waiting, guest]]

    async def cheer(feed, sign, times=1):
        for _ in range(times):
            await feed.send("cheer", sign=sign)
        await feed.send("ping")
        await feed.next_of("pong")

    for feed in [*others, anas]:
        await cheer(feed, "heart", 50)
    await cheer(await follow(ana, contest), "flame")
    await cheer(bos, "<b>hello")
    await cheer(bos, "laugh")
    hub.clock.now += 1000
    await cheer(anas, "star")
    cheers = [await screen.next_of("cheer") for _ in range(3)]
    assert [(each["name"], each["sign"], each["badge"]) for each in cheers] == [
        ("Ana", "heart", "colour-0 mark-0"),
        ("Bo", "laugh", "colour-1 mark-1"),
        ("Ana", "star", "colour-0 mark-0"),
    ]
    assert [each["code"] for each in bos.messages if each["type"] == "error"] == ["bad_field"]


async def test_a_new_contest_pauses_the_phones_of_the_last_which_cannot_lead_the_room_back(
    hub, guest
):
    contest, _ = await contest_of(guest)
    (ana,) = await seat_all(guest, contest, ["Ana"])
    socket = await begun(ana, ana.socket_path)
    await sync(guest.post, "/contests/new/", {"players": ["Bo", "Ana"], "game": "fall"})
    assert await socket.close_code() == 4002
    await sync(playing.note_play, await sync(Turn.objects.get, pk=socket.state["turn"]))
    assert await ana.refusal(ana.socket_path) == 4002
    await sync(guest.post, f"/contests/{contest.pk}/tools/call-phones/")
    assert (await ana.play(ana.socket_path)).state["score"] == 3


async def test_a_whole_room_cheering_sends_a_screen_no_more_than_it_can_show(hub, guest, outsider):
    contest, _ = await contest_of(guest)
    phones = await seat_all(guest, contest, list("ABCDEF"))
    screen = await watch(outsider, contest)
    for number, feed in enumerate([await follow(phone, contest) for phone in phones]):
        hub.clock.now += 700 * (number == 5)
        for kind in ["cheer", "ping"]:
            await feed.send(kind, sign="star")
        await feed.next_of("pong")
    assert "".join([(await screen.next_of("cheer"))["name"] for _ in range(5)]) == "ABCDF"


@pytest.mark.parametrize("is_announced", [True, False])
async def test_the_host_hears_of_a_pause(hub, guest, monkeypatch, is_announced):
    contest, _ = await contest_of(guest)
    (ana,) = await seat_all(guest, contest, ["Ana"])
    monkeypatch.setattr(topics, "HEARTBEAT_SECONDS", 1000 if is_announced else 0.05)
    socket = await begun(ana, ana.socket_path)
    feed = await follow(guest, contest, "host")
    if not is_announced:
        monkeypatch.setattr(Hub, "announce", lambda topic: None)
    await socket.command("pause", "paused")
    await eventually(Turn.objects.filter(session__phase="paused").exists)
    page = await sync(guest.get, f"{contest.get_absolute_url()}tools/")
    # Showing the page may itself raise the version, and the feed may then skip this one.
    while int(feed.messages[-1]["version"].split(".")[0]) < page.context["night"].version:
        await feed.receive()
    assert ">paused<" in page.text


async def test_a_page_of_a_night_that_is_not_there_hears_when_it_is(hub, guest, monkeypatch):
    monkeypatch.setattr(topics, "HEARTBEAT_SECONDS", 0.05)
    contest, _ = await contest_of(guest)
    feed = await guest.open("/ws/nights/AAAAAA/")
    assert (await feed.receive())["version"] == ""
    await sync(Night.objects.update, code="AAAAAA")
    assert (await feed.receive())["version"] == version_of(
        await sync(guest.get, contest.get_absolute_url())
    )


async def test_guessing_codes_on_that_socket_is_limited_too(hub, guest):
    for _ in range(limits.WRONG_CODES.per_minute):
        await (await guest.open("/ws/nights/AAAAAA/")).receive()
    assert await guest.refusal("/ws/nights/AAAAAA/") == 4008
