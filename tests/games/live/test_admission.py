import asyncio
import threading
import time

import pytest

from games.live import admission
from games.live.admission import AdmissionQueue, Arrival
from games.models import GameSession, Player
from games.play.log import EventLog
from games.sockets import guarded
from games.storage import database
from tests.support import records
from tests.support.local import Visitor, eventually, sync

pytestmark = pytest.mark.parametrize("live_state", ["database"], indirect=True)


async def give_up(hub, socket):
    """As a page does after four seconds, without waiting for the server."""
    await socket.communicator.send_input({"type": "websocket.disconnect", "code": 1006})
    await eventually(lambda: any(each.arrival.gone for each in hub.sockets) or not hub.sockets)


async def test_only_a_few_open_at_once_and_in_order(hub):
    visits = [Arrival() for _ in range(admission.NEWCOMERS_AT_ONCE + 2)]
    tasks = [asyncio.create_task(hub.admission.admit(each, newcomer=True)) for each in visits]
    await asyncio.wait(tasks[:-2])
    visits[0].make_way()
    await tasks[-2]
    assert not tasks[-1].done()
    tasks[-1].cancel()


async def test_a_page_that_gave_up_takes_no_round_from_one_that_is_live(hub, guest, monkeypatch):
    live = await guest.play("/ws/play/drop/")
    await live.act("soft_drop")
    reached, unstuck, claim = threading.Event(), threading.Event(), database.claim

    def claim_after_a_lock(*args, **options):
        reached.set()
        unstuck.wait()
        return claim(*args, **options)

    monkeypatch.setattr(database, "claim", claim_after_a_lock)
    abandoned = await guest.open("/ws/play/drop/")
    await eventually(reached.is_set)
    await give_up(hub, abandoned)
    unstuck.set()
    await eventually(lambda: len(hub.sockets) == 1)
    assert (await live.act("soft_drop"))["score"] == 2
    assert (await sync(GameSession.objects.get)).epoch == 1


async def test_one_that_gives_up_in_the_queue_costs_no_query(hub, guest):
    for _ in range(admission.NEWCOMERS_AT_ONCE):
        await hub.admission.admit(Arrival(), newcomer=True)
    await (await guest.open("/ws/play/drop/")).close()
    assert not (hub.sockets)
    assert not (await sync(Player.objects.exists))


async def test_a_full_server_queues_newcomers_and_lets_players_back(hub, guest, monkeypatch):
    playing = await guest.play()
    await playing.act("soft_drop")
    monkeypatch.setattr(guarded, "TELL_TO_WAIT_SECONDS", 0.01)
    monkeypatch.setattr(admission, "CROWD", 1)
    monkeypatch.setattr(AdmissionQueue, "is_full", True)
    newcomer = await Visitor().open("/ws/play/fall/")
    for kind in ["pause", "ping"]:
        await newcomer.send(kind)
    assert (await newcomer.receive())["code"] == "busy"
    await newcomer.send("ping")
    assert [(await newcomer.receive())["type"] for _ in range(2)] == ["pong", "pong"]

    back = await guest.open(f"/ws/play/fall/?lease={playing.state['lease']}")
    assert (await back.next_of("state"))["score"] == 1
    monkeypatch.setattr(AdmissionQueue, "is_full", False)
    assert (await newcomer.receive())["phase"] == "playing"


async def test_saves_share_a_transaction_and_a_bad_one_fails_alone(hub, monkeypatch):
    sessions = [await sync(records.solo_session, f"d{n}", 1, over=False) for n in range(3)]
    batches, write, unstuck = [], database.write, threading.Event()

    def write_unless_bad(saves):
        batches.append(len(saves))
        if any(save.session == sessions[1] for save in saves):
            raise ValueError
        return write(saves)

    monkeypatch.setattr(database, "write", write_unless_bad)
    hub.write(unstuck.wait)
    log = EventLog([(0, "soft_drop")])
    saves = [database.Save(each, each.saved(), 7, log, 1, [], held=False) for each in sessions]
    outcomes = asyncio.gather(*map(hub.saves.write, saves), return_exceptions=True)
    await asyncio.sleep(0)
    unstuck.set()
    assert [outcome is True for outcome in await outcomes] == [True, False, True]
    assert batches == [3, 1, 1, 1]
    assert await sync(GameSession.objects.filter(level=7).count) == 2


async def test_a_crowd_that_keeps_the_event_loop_at_work_fills_the_server(hub, monkeypatch):
    monkeypatch.setattr(time, "thread_time", time.monotonic)
    sockets = list(range(admission.CROWD))
    crowded = AdmissionQueue(sockets)
    await crowded.admit(Arrival(), newcomer=True)
    await eventually(lambda: crowded.is_full)
    sockets.pop()
    await eventually(lambda: not crowded.is_full)
