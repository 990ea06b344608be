"""Turns that are played all at once."""

import pytest

from contests import topics
from contests.models import Turn
from tests.support.local import eventually, sync
from tests.support.phones import answer, seat_all, start_together
from tests.support.turns import begun, contest_of, standings, watch

FOUR = ["Gran", "Ana", "Bo", "Cy"]


@pytest.fixture
async def room(hub, guest):
    return await Room.of(guest)


class Room:
    """Gran has no phone."""

    @classmethod
    async def of(cls, host, **options):
        room = cls()
        room.host = host
        options |= {"together": True, "same_pieces": False}
        room.contest, room.path = await contest_of(host, FOUR, **options)
        room.phones = await seat_all(host, room.contest, FOUR[1:])
        return room

    async def playing(self):
        found = await standings(self.host, self.contest)
        assert found["up_next"] == next(iter(found["playing"]), None)
        return found["playing"]

    async def scores(self):
        rows = (await standings(self.host, self.contest))["standings"]
        return {row["name"]: row["score"] for row in rows if row["rank"]}

    async def post(self, path, **fields):
        response = await sync(self.host.post, self.contest.get_absolute_url() + path, fields)
        return None if response.status_code == 302 else response.context["refusal"]

    async def open(self, count=3):
        return [await phone.play(phone.socket_path) for phone in self.phones[:count]]


async def say_ready(socket):
    await socket.send("resume")
    assert (await socket.until(ready=True))["phase"] == "ready"


async def finish(socket, score):
    await socket.act(*["soft_drop"] * score)
    await socket.command("end", "over")


async def test_all_start_when_the_last_is_ready_and_one_with_no_seat_races_them_later(room):
    assert await room.playing() == ["Ana", "Bo", "Cy"]
    sockets = await room.open()
    for socket in sockets[:2]:
        await say_ready(socket)
    assert (await sockets[0].wait(5000))["phase"] == "ready"
    await sockets[2].send("resume")
    for socket in sockets:
        assert (await socket.until(phase="countdown"))["countdown_ms"] == 3000
    await sockets[0].wait(3000)
    assert len({(*each.state["next"], each.state["active"]["shape"]) for each in sockets}) == 1

    for socket, score, left in zip(sockets, [2, 5, 1], ["Bo Cy", "Cy", "Gran"], strict=True):
        await finish(socket, score)
        assert await room.playing() == left.split()
    screen = await watch(room.host, room.contest)
    tablet = await begun(room.host, room.path)
    assert (await screen.until(player="Gran", score=3))["rival"]["name"] == "Bo"
    await tablet.command("end", "over")
    assert await room.scores() == {"Bo": 5, "Gran": 3, "Ana": 2, "Cy": 1}


async def test_go_starts_those_who_are_connected_and_the_others_play_afterwards(room):
    assert "is connected" in await room.post("go/")
    (ana,) = await room.open(1)
    assert await room.post("go/") is None
    await ana.until(phase="countdown")
    assert "Nobody is waiting" in await room.post("go/")
    bo = room.phones[1]
    assert (await room.playing(), await bo.refusal(bo.socket_path)) == (["Ana"], 4002)
    await ana.wait(3000)
    await finish(ana, 1)
    assert await room.playing() == ["Gran"]
    await (await begun(room.host, room.path)).command("end", "over")
    assert (await begun(bo, bo.socket_path, 2)).state["score"] == 2


async def test_one_who_was_ready_and_has_gone_is_waited_for(room):
    ana, bo, cy = await room.open()
    await say_ready(ana)
    await ana.close()
    await eventually(Turn.objects.filter(session__held=False).exists)
    await say_ready(bo)
    await say_ready(cy)
    ana = await room.phones[0].play(room.phones[0].socket_path, ana.state["lease"])
    assert (ana.state["ready"], (await bo.wait(1))["phase"]) == (False, "ready")
    await ana.command("resume", "countdown")
    await bo.until(phase="countdown")


@pytest.mark.parametrize("how", ["withdraw", "postpone", "remove"])
async def test_taking_out_the_last_who_is_not_ready_starts_the_others(room, how):
    ana, bo = await room.open(2)
    await say_ready(ana)
    await say_ready(bo)
    turn = await sync(room.contest.turns.get, entrant__person__name="Cy")
    if how == "remove":
        await sync(answer, room.host, room.contest.code, "remove", "Cy")
    else:
        await room.post(f"tools/{how}/", turn=turn.pk, entrant=turn.entrant_id)
    for socket in [ana, bo]:
        await socket.until(phase="countdown")


async def test_a_pause_or_a_lost_connection_stops_nobody_and_the_host_can_end_the_wait(room):
    ana, bo, cy = await start_together(room.phones)
    await bo.act("soft_drop", "soft_drop")
    await bo.close()
    await cy.command("pause", "paused")
    await finish(ana, 4)
    await cy.resume()
    await finish(cy, 1)
    assert await room.playing() == ["Bo"]
    assert await room.post("tools/end-turn/", turn=bo.state["turn"]) is None
    assert "not in the middle" in await room.post("tools/end-turn/", turn=bo.state["turn"])
    assert (await room.playing(), await room.scores()) == (["Gran"], {"Ana": 4, "Bo": 2, "Cy": 1})


async def test_a_postponed_turn_goes_on_after_everyone_elses(room):
    ana, bo, cy = await start_together(room.phones)
    await cy.act("soft_drop")
    assert await room.post("tools/postpone/", turn=cy.state["turn"]) is None
    assert await cy.close_code() == 4002
    await finish(ana, 2)
    await finish(bo, 2)
    await (await begun(room.host, room.path)).command("end", "over")
    await (await begun(room.phones[2], room.phones[2].socket_path, 4)).command("end", "over")
    assert (await room.scores())["Cy"] == 5


async def test_the_tablet_can_stand_in_for_any_phone(room):
    ana, bo = await room.open(2)
    turn = await sync(room.contest.turns.get, entrant__person__name="Cy")
    tablet = await room.host.play(f"{room.path}?turn={turn.pk}")
    for socket in [ana, bo, tablet]:
        await socket.send("resume")
    assert (await tablet.until(phase="countdown"))["player"] == "Cy"
    await ana.until(phase="countdown")


async def test_a_retake_waits_for_those_in_play_and_the_next_round_for_this_one(hub, guest):
    room = await Room.of(guest, rounds=2)
    ana, bo, cy = await start_together(room.phones)
    await finish(ana, 1)
    await room.post("tools/retake/", turn=ana.state["turn"])
    await finish(bo, 2)
    await finish(cy, 3)
    assert await room.playing() == ["Ana"]
    await (await begun(room.phones[0], room.phones[0].socket_path, 4)).command("end", "over")
    assert await room.playing() == ["Gran"]
    await (await begun(room.host, room.path)).command("end", "over")
    assert await room.playing() == ["Ana", "Bo", "Cy"]
    assert await room.scores() == {"Ana": 4, "Gran": 3, "Cy": 3, "Bo": 2}


async def test_a_play_off_is_played_at_once_too(room):
    for socket, score in zip(await start_together(room.phones), [5, 5, 1], strict=True):
        await finish(socket, score)
    await (await begun(room.host, room.path)).command("end", "over")
    await room.post("play-off/")
    for socket, score in zip(await start_together(room.phones[:2]), [1, 2], strict=True):
        await finish(socket, score)
    assert list(await room.scores()) == ["Bo", "Ana", "Gran", "Cy"]


async def test_one_who_calls_off_their_count_is_not_started_again(room):
    ana, *_ = await room.open()
    await room.post("go/")
    await ana.until(phase="countdown")
    await ana.command("end", "ready")
    await eventually(Turn.objects.filter(pk=ana.state["turn"], session__phase="ready").exists)
    await room.post("rename/", name="Ana", new_name="Anna")
    assert (await ana.until(player="Anna"))["phase"] == "ready"
    await ana.command("resume", "countdown")


async def test_the_start_does_not_depend_on_word_of_it(room, hub, monkeypatch):
    def lose_unless_local(*args, everywhere=True):
        return None if everywhere else publish(*args)

    publish = hub.relay.publish
    monkeypatch.setattr(topics, "HEARTBEAT_SECONDS", 0.05)
    monkeypatch.setattr(hub.relay, "publish", lose_unless_local)
    sockets = await room.open()
    for socket in sockets:
        await socket.send("resume")
    for socket in sockets:
        await socket.until(phase="countdown")


async def test_a_screen_gets_a_stream_for_each_turn_whenever_it_joins(room, outsider):
    async def boards_on(screen):
        seen = {}
        while seen != expected:
            frame = await screen.next_of("state")
            seen[frame["turn"]] = frame["player"], frame["score"], frame["phase"]
            assert frame["rival"] is None

    early = await watch(outsider, room.contest)
    ana, bo, cy = await start_together(room.phones)
    await finish(ana, 1)
    await ana.close()
    await bo.act("soft_drop", "soft_drop")
    await bo.close()
    await cy.act(*["soft_drop"] * 3)
    expected = {
        ana.state["turn"]: ("Ana", 1, "over"),
        bo.state["turn"]: ("Bo", 2, "paused"),
        cy.state["turn"]: ("Cy", 3, "playing"),
    }
    await boards_on(early)
    await early.close()
    await boards_on(await watch(outsider, room.contest))


async def test_a_contest_that_is_brought_back_goes_on_all_at_once(room):
    for socket in await start_together(room.phones):
        await socket.act("soft_drop")
    await room.post("discard/")
    await room.post("tools/bring-back/")
    assert await room.playing() == ["Ana", "Bo", "Cy"]
