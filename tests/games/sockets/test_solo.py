import asyncio
import json
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import GameSession, PersonalBest
from games.review.voiding import set_voided
from tests.support import records
from tests.support.local import Visitor, eventually, sync, tidy

FALL, DROP = "/ws/play/fall/", "/ws/play/drop/"
POSITION = ["session", "board", "score", "lines", "level", "combo", "placed", "hold", "next"]


def position(state, *more):
    return {name: state[name] for name in [*POSITION, *more]}


async def mid_round(visitor, path=FALL):
    socket = await visitor.play(path)
    await socket.place(6)
    await socket.act("hold", "left", "soft_drop", "soft_drop")
    return socket


async def exported(visitor):
    return (await sync(visitor.get, "/me/export.json")).json()


async def test_a_piece_is_already_falling_and_the_first_state_is_whole(hub, guest):
    socket = await guest.play()
    first = socket.state
    assert set(first) >= {
        *POSITION,
        *("game", "speed", "steady", "phase", "ack", "active", "ghost", "can_hold", "cleared"),
        *("time", "countdown_ms", "reason", "lease"),
    }
    assert (first["phase"], first["speed"], first["ack"]) == ("playing", "standard", 0)
    assert (await socket.wait(1100))["active"]["y"] == first["active"]["y"] + 1


async def test_gravity_needs_no_message_from_the_page(hub, guest):
    socket = await guest.play(DROP)
    y = socket.state["active"]["y"]
    hub.clock.now += 700
    assert (await socket.receive())["active"]["y"] == y + 1


async def test_later_states_carry_only_what_changed_and_never_the_seed(hub, guest):
    socket = await guest.play()
    await socket.act("left")
    assert set(socket.messages[-1]) == {"type", "ack", "active"}
    await socket.act("hard_drop", "hard_drop")
    assert socket.messages[-1]["cleared"] == []
    await socket.top_out()
    assert (socket.state["active"], socket.state["ghost"]) == (None, None)
    assert (await sync(GameSession.objects.get)).seed not in json.dumps(socket.messages)


async def test_seq_may_skip_but_not_go_back(hub, guest):
    socket = await guest.play()
    socket.seq = 40
    x = (await socket.act("left"))["active"]["x"]
    await socket.send("input", seq=41, piece=0, action="left")
    assert "above 41" in (await socket.receive())["message"]
    assert (await socket.wait(0))["active"]["x"] == x


async def test_a_pinging_page_that_goes_silent_is_paused(hub, guest):
    socket = await guest.play()
    await socket.send("ping")
    assert await socket.receive() == {"type": "pong"}
    state = await socket.wait(2000)
    assert (state["phase"], state["reason"], state["time"]) == ("paused", "silence", 1000)


async def test_the_server_times_the_countdown(hub, guest):
    socket = await guest.play()
    await socket.command("pause", "paused")
    assert (await socket.command("resume", "countdown"))["countdown_ms"] == 3000
    assert (await socket.wait(2999))["phase"] == "countdown"
    assert (await socket.wait(1))["phase"] == "playing"


@pytest.mark.parametrize("old_socket", ["closed", "still open"])
class TestPageLoad:
    async def reloaded(self, visitor, path, old_socket):
        old = await mid_round(visitor, path)
        if old_socket == "closed":
            await old.close()
        new = await visitor.play(path)
        if old_socket == "still open":
            assert await old.close_code() == 4001
        assert new.state["phase"] == "paused"
        return old.state, new.state

    async def test_block_drop_comes_back_exactly_as_it_was(self, hub, guest, old_socket):
        old, new = await self.reloaded(guest, DROP, old_socket)
        assert position(new, "active", "can_hold") == position(old, "active", "can_hold")

    async def test_block_fall_restarts_only_the_piece_in_the_air(self, hub, guest, old_socket):
        old, new = await self.reloaded(guest, FALL, old_socket)
        assert position(new, "can_hold") == position(old, "can_hold")
        piece = old["active"]
        assert new["active"] == piece | {"x": piece["x"] + 1, "y": piece["y"] - 2}


class TestReconnect:
    async def test_the_piece_stays_where_it_was(self, hub, guest):
        old = await mid_round(guest)
        new = await guest.play(FALL, old.state["lease"])
        assert position(new.state, "active") == position(old.state, "active")
        assert (new.state["phase"], new.state["ack"]) == ("paused", 0)

    async def test_an_untouched_round_is_kept_and_paused(self, hub, guest):
        old = await guest.play()
        await old.close()
        new = await guest.play(FALL, old.state["lease"])
        assert (new.state["session"], new.state["phase"]) == (old.state["session"], "paused")

    async def test_an_ended_round_is_still_over(self, hub, guest):
        old = await mid_round(guest)
        await old.command("end", "over")
        await old.close()
        new = await guest.play(FALL, old.state["lease"])
        assert position(new.state, "phase") == position(old.state, "phase")
        assert (await new.new_session())["phase"] == "playing"

    async def test_it_never_takes_the_round_from_a_newer_page(self, hub, guest):
        old = await mid_round(guest)
        newer = await guest.play()
        for lease in [old.state["lease"], "", "%00"]:
            assert await guest.refusal(f"{FALL}?lease={lease}") == 4001
        assert (await newer.resume())["phase"] == "playing"

    async def test_it_does_not_fall_back_on_the_pages_earlier_round(self, hub, guest):
        old = await mid_round(guest)
        await old.new_session()
        await old.act("left")
        await guest.play()
        assert await guest.refusal(f"{FALL}?lease={old.state['lease']}") == 4001

    async def test_a_lease_is_no_use_to_anyone_else(self, hub, guest, outsider):
        socket = await mid_round(guest)
        assert await outsider.refusal(f"{FALL}?lease={socket.state['lease']}") == 4003


async def test_tabs_opened_together_leave_one_session_with_one_owner(hub, guest):
    first = await mid_round(guest, DROP)
    await asyncio.gather(*(guest.open(DROP) for _ in range(4)))
    await eventually(lambda: GameSession.objects.get().epoch == 5 and len(hub.sockets) == 1)
    assert position((await guest.play(DROP)).state) == position(first.state)


async def test_a_session_with_no_input_is_replaced_and_leaves_no_trace(hub, guest):
    first = await guest.play()
    await first.wait(5000)
    second = await guest.play()
    assert await first.close_code() == 4001
    assert second.state["session"] != first.state["session"]
    assert (second.state["phase"], second.state["time"]) == ("playing", 0)
    await second.command("end", "over")
    assert await exported(guest) == {"bests": [], "sessions": []}
    assert await sync(GameSession.objects.count) == 1


async def test_a_new_speed_ends_the_session_counts_it_and_is_remembered(hub, guest):
    socket = await mid_round(guest)
    score = socket.state["score"]
    state = await socket.new_session(speed="expert")
    assert (state["speed"], state["level"], state["score"], state["best"]) == ("expert", 6, 0, None)
    assert "board" in socket.messages[-1]
    best = {"game": "fall", "speed": "standard", "steady": False, "score": score}
    assert (await exported(guest))["bests"] == [best]
    await socket.close()
    again = await guest.play()
    assert again.state["speed"] == "expert"
    assert (await again.new_session(speed="standard"))["best"] == score


async def test_new_straight_after_end_still_shows_the_result(hub, guest):
    socket = await mid_round(guest)
    await socket.send("end")
    await socket.new_session()
    assert "over" in [message.get("phase") for message in socket.messages]


async def test_new_from_an_old_result_page_ends_the_session_of_a_newer_one(hub, guest):
    old = await mid_round(guest)
    await old.command("end", "over")
    newer = await mid_round(guest)
    await old.new_session()
    assert await newer.close_code() == 4001
    assert len((await exported(guest))["sessions"]) == 2


async def test_a_best_is_kept_for_each_speed_and_steadiness(hub, guest):
    socket = await guest.play(DROP)
    for steady, score in [(False, 5), (True, 2), (False, 3)]:
        await socket.new_session(steady=steady)
        await socket.act(*["soft_drop"] * score)
    await socket.command("end", "over")
    bests = PersonalBest.objects.values_list("steady", "score")
    assert await sync(list, bests) == [(False, 5), (True, 2)]


async def test_each_game_and_each_device_has_its_own_session(hub, guest, outsider):
    sockets = [await guest.play(FALL), await guest.play(DROP), await outsider.play(FALL)]
    assert [(await socket.act("soft_drop"))["score"] for socket in sockets] == [1, 1, 1]


async def test_an_accounts_session_follows_it_to_another_device(hub, owner):
    first = await mid_round(owner, DROP)
    second = await (await sync(Visitor, owner.user)).play(DROP)
    assert position(second.state, "active") == position(first.state, "active")


async def test_the_timeline_records_pauses_disconnects_and_take_overs(hub, guest):
    first = await mid_round(guest, DROP)
    await first.command("pause", "paused", reason="hidden")
    await first.close()
    second = await guest.play(DROP, first.state["lease"])
    third = await guest.play(DROP)
    await third.command("end", "over")
    session = await sync(GameSession.objects.get, pk=second.state["session"])
    assert [str(entry) for entry in await sync(list, session.timeline.all())] == [
        "Playing",
        "Paused: the page was hidden",
        "Disconnected: the connection closed",
        "Connected: the page reconnected",
        "Disconnected: another page took over",
        "Connected: a page was loaded",
        "Over: ended by the player",
    ]


async def test_the_round_trip_in_a_ping_holds_for_the_sockets_later_sessions(hub, guest):
    socket = await guest.play()
    await socket.send("ping", rtt=200)
    await socket.send("ping")
    await socket.new_session()
    await socket.act(*["soft_drop"] * 20)
    assert (await socket.wait(699))["placed"] == 0
    assert (await socket.wait(1))["placed"] == 1


@pytest.mark.parametrize("path", [FALL, DROP])
@pytest.mark.parametrize(("reason", "kept"), [("player", True), ("hidden", False)])
async def test_a_session_with_no_input_waits_only_if_its_player_paused_it(
    hub, guest, path, reason, kept
):
    socket = await guest.play(path)
    before = await socket.wait(45_000)
    assert before["placed"] >= 2
    await socket.command("pause", "paused", reason=reason)
    for _ in range(2):
        await socket.close()
        await eventually(GameSession.objects.filter(held=False).exists)
        await tidy(hub, timezone.now() + timedelta(days=2))
        socket = await guest.play(path)
        assert (position(socket.state) == position(before)) == kept


async def test_a_page_that_reconnects_to_its_own_new_best_is_told_the_old_one(hub, guest):
    socket, old_best = await guest.play(), None
    for soft_drops in [1, 5]:
        await socket.act(*["soft_drop"] * soft_drops)
        ended = await socket.command("end", "over")
        await socket.close()
        socket = await guest.play(lease=ended["lease"])
        assert (socket.state["score"], socket.state["best"]) == (soft_drops, old_best)
        old_best = (await socket.new_session())["best"]
        assert old_best == soft_drops


async def test_a_paused_round_hears_that_its_best_has_been_voided(hub, guest):
    await sync(records.solo_session, guest.device, 2)
    best = await sync(records.solo_session, guest.device, 9)
    socket = await guest.play()
    assert (await socket.command("pause", "paused"))["best"] == 9
    await sync(set_voided, best, voided=True, reason="A dispute.")
    assert (await socket.until(best=2))["phase"] == "paused"
