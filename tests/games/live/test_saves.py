import asyncio
from unittest import mock

import pytest

from games.live import ownership
from games.live.owned_session import SAVE_EVERY_MS
from games.models import GameSession, PersonalBest
from games.play.log import EventLog
from games.play.phases import Reason
from games.play.saved import SavedSession
from games.review.verification import verify
from games.storage import database
from tests.support import records
from tests.support.local import eventually, sync

with_redis_only = pytest.mark.parametrize("live_state", ["redis"], indirect=True)


def stored(socket):
    return GameSession.objects.get(pk=socket.state["session"])


async def under_way(visitor):
    """A round whose first input is in the database, and whose later ones are not yet."""
    socket = await visitor.play("/ws/play/drop/")
    await socket.act("left")
    await eventually(lambda: stored(socket).event_count)
    await socket.place(3)
    return socket


async def checkpoint(hub, socket):
    """The round as a new server would find it, if this one died now."""
    await hub.checkpoints.flush()
    if hub.redis:
        return await hub.redis.load(socket.state["session"])
    session = await eventually(lambda: (s := stored(socket)).score == socket.state["score"] and s)
    return SavedSession.from_dict(session.state), EventLog(await sync(session.events))


async def test_a_checkpoint_holds_the_state_and_the_whole_log(hub, guest):
    socket = await under_way(guest)
    for _ in range(2):
        await socket.place(2)
        state, log = await checkpoint(hub, socket)
        assert state.game["rows"][4:] == socket.state["board"]
        assert [action for _, action in log.events()].count("hard_drop") == socket.state["placed"]


async def test_a_pause_reaches_the_database(hub, guest):
    socket = await under_way(guest)
    await socket.command("pause", "paused")
    session = await eventually(lambda: (s := stored(socket)).phase == "paused" and s)
    assert (session.score, session.placed) == (socket.state["score"], 3)


async def test_over_is_sent_only_once_result_log_and_best_are_stored(hub, guest):
    socket = await under_way(guest)
    await socket.top_out()
    session = await sync(stored, socket)
    assert (session.reason, session.score) == ("top_out", socket.state["score"])
    assert await sync(verify, session) == []
    assert (await sync(PersonalBest.objects.get)).score == session.score


@with_redis_only
async def test_with_redis_the_database_gets_the_state_every_thirty_seconds(hub, guest):
    socket = await under_way(guest)
    await socket.wait(SAVE_EVERY_MS)
    await hub.checkpoints.flush()
    await eventually(lambda: stored(socket).placed == socket.state["placed"])


@with_redis_only
async def test_a_flushed_redis_is_sent_the_whole_log_again(hub, guest, live_state):
    socket = await under_way(guest)
    await hub.checkpoints.flush()
    live_state.client.flushall()
    await socket.place(1)
    await hub.checkpoints.flush()
    state, log = await checkpoint(hub, socket)
    assert (state.game["placed"], log.events()[0]) == (4, (0, "left"))


@with_redis_only
async def test_a_checkpoint_with_a_hole_in_its_log_is_not_used(hub, guest, live_state):
    socket = await under_way(guest)
    await hub.checkpoints.flush()
    live_state.client.delete(*live_state.client.keys("*:log"))
    assert await hub.redis.load(socket.state["session"]) is None


@with_redis_only
@pytest.mark.parametrize("ending", ["end", "close"])
async def test_redis_keys_expire_and_go_when_the_session_is_let_go(hub, guest, live_state, ending):
    socket = await under_way(guest)
    await hub.checkpoints.flush()
    assert [live_state.client.ttl(key) > 0 for key in live_state.round_keys()] == [True, True]
    await (socket.command("end", "over") if ending == "end" else socket.close())
    await eventually(lambda: not live_state.round_keys())


async def test_an_owner_that_missed_its_notice_cannot_write(hub, guest):
    socket = await under_way(guest)
    session_id = socket.state["session"]
    await sync(database.claim, session_id, None, reconnect=False, oust=1, server="other")
    await socket.send("end")
    assert await socket.close_code() == 4001
    assert "over" not in [message.get("phase") for message in socket.messages]
    assert (await sync(stored, socket)).ended_at is None


async def test_a_dead_owner_is_fenced_out_after_a_short_wait(hub, guest):
    session = await sync(records.solo_session, guest.device, 12, over=False)
    await sync(GameSession.objects.update, held=True)
    owned = await ownership.take(hub, session.pk, Reason.TAKEN_OVER)
    assert (owned.session.epoch, owned.live.game.score) == (2, 12)


def test_storing_a_result_twice_changes_nothing(db):
    session = records.solo_session("device")
    before = list(GameSession.objects.values()), session.events()
    records.store(session, session.replay())
    assert (list(GameSession.objects.values()), session.events()) == before


def test_a_long_log_survives_being_split_into_segments(db, monkeypatch):
    monkeypatch.setattr(database, "SEGMENT_EVENTS", 7)
    session = records.solo_session("device")
    assert session.log_segments.count() > 10
    assert verify(session) == []


@with_redis_only
async def test_a_change_is_due_for_a_checkpoint_within_a_second(hub, guest):
    socket = await under_way(guest)
    await hub.checkpoints.flush(horizon=hub.loop.time() + 0.9)
    state, _ = await hub.redis.load(socket.state["session"])
    assert state.game["placed"] == 3


async def test_a_hub_closes_when_a_task_has_only_just_finished(hub):
    await hub.close()
    with mock.patch.object(hub, "_reap"), mock.patch("games.live.hub.cancel_and_wait") as cancel:
        await hub.spawn(asyncio.sleep(0))
        cancel.side_effect = AssertionError("it would wait for ever")
        await hub.close()
        hub._tasks.clear()
    cancel.assert_not_called()
