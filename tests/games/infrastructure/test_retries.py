import asyncio

import pytest
from channels.layers import get_channel_layer
from django.db import IntegrityError, OperationalError

from blockfall_site.server import housekeeping
from games.infrastructure import retries
from games.models import GameSession
from games.storage import database
from tests.support.local import eventually, sync


@pytest.fixture
def waits(monkeypatch):
    """Each sleep is noted, and takes no time."""
    noted, real_sleep = [], asyncio.sleep

    async def sleep(seconds):
        noted.append(seconds)
        await real_sleep(0)

    monkeypatch.setattr(asyncio, "sleep", sleep)
    return noted


def scripted(*outcomes):
    left = list(outcomes)

    async def step():
        if isinstance(outcome := left.pop(0), BaseException):
            raise outcome
        return outcome

    return step


async def test_an_outage_is_waited_out_ever_more_patiently_and_logged_once(waits, caplog):
    step = scripted(*[OperationalError("locked")] * 6, "done")
    assert await retries.until_done("Saving", step) == "done"
    assert waits == [0.125, 0.25, 0.5, 1, 2, 2]
    assert caplog.messages == ["Saving has to wait: locked"]


@pytest.mark.parametrize("error", [IntegrityError, KeyError])
async def test_a_permanent_failure_is_not_tried_again(waits, error):
    with pytest.raises(error):
        await retries.until_done("Saving", scripted(error(), "done"))
    assert waits == []


async def test_a_loop_outlives_any_failure_and_forgets_it_after_a_success(waits, caplog):
    bug = KeyError("bug")
    step = scripted(bug, bug, OSError("away"), "fine", bug, asyncio.CancelledError())
    with pytest.raises(asyncio.CancelledError):
        await retries.run_forever("Tidying", step, rest=600)
    assert waits == [0.125, 0.25, 0.5, 600, 0.125]
    assert [bool(record.exc_info) for record in caplog.records] == [True, False, True]


async def test_a_chore_that_keeps_failing_holds_up_no_other(hub, monkeypatch):
    done = asyncio.Event()

    async def broken(hub, now):
        raise KeyError

    async def sound(hub, now):
        done.set()

    monkeypatch.setattr(housekeeping, "CHORES", {"Broken": broken, "Sound": sound})
    housekeeping.keep_house(hub)
    assert await done.wait()


@pytest.mark.parametrize("live_state", ["redis"], indirect=True)
async def test_the_relay_outlives_a_bad_message_and_a_bad_listener(hub, live_state):
    heard = []
    hub.relay.listen("topic", lambda message: message["missing"])
    hub.relay.listen("topic", heard.append)
    await eventually(lambda: any(b"servers" in c for c in live_state.client.pubsub_channels()))
    layer = get_channel_layer()
    await layer.group_send("servers", {"type": "nonsense"})
    for number in range(2):
        envelope = {"from": "another server", "topic": "topic", "message": {"n": number}}
        await layer.group_send("servers", envelope)
    await eventually(lambda: heard == [{"n": 0}, {"n": 1}])


async def test_a_save_refused_for_good_stops_play_and_shows_no_result(hub, guest, monkeypatch):
    socket = await guest.play("/ws/play/drop/")
    await socket.act("soft_drop")
    await eventually(GameSession.objects.filter(score=1).exists)
    attempts = []

    def refuse(save):
        attempts.append(save)
        raise IntegrityError

    with monkeypatch.context() as patch:
        patch.setattr(database, "write", refuse)
        await socket.send("end")
        assert await socket.close_code() == 4012
        await hub.checkpoints.flush()
    assert len(attempts) == 1
    assert "over" not in [message.get("phase") for message in socket.messages]
    again = await guest.play("/ws/play/drop/", socket.state["lease"])
    assert again.state["score"] == (await sync(GameSession.objects.get)).score == 1
