"""One stored value is damaged, and then everything is used. Only its own session may suffer."""

import json
import random
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from django.contrib.sessions.backends.db import SessionStore
from django.db import OperationalError
from django.utils import timezone

from engine import Game, Replay
from games.models import Flag, GameSession, LogSegment
from games.play.damage import validated_state
from games.play.log import EventLog
from games.play.phases import Phase
from games.play.saved import SavedSession
from games.play.session import LiveSession
from games.review.steps import steps
from games.storage.redis_store import Checkpoint
from tests.engine.test_recorded_games import RECORDED
from tests.support import records
from tests.support.evening import Evening
from tests.support.local import sync, tidy
from tests.support.strategy import well_played

SESSIONS = "/admin/games/gamesession/"
JUNK = [None, True, -1, 2.5, 10**30, "", "junk", [], [[]], {}, {"a": 1}]
with_redis_only = pytest.mark.parametrize("live_state", ["redis"], indirect=True)


def spoil(value, chance):
    """The same JSON, with one value at any depth replaced or left out."""
    if not (isinstance(value, dict | list) and value) or chance.random() < 0.1:
        return chance.choice([junk for junk in JUNK if junk != value])
    spoiled = value.copy()
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    key = "game" if "format" in value and chance.random() < 0.6 else key
    if chance.random() < 0.15:
        del spoiled[key]
    else:
        spoiled[key] = spoil(value[key], chance)
    return spoiled


def damage(session, chance):
    row, segment = GameSession.objects.filter(pk=session.pk), session.log_segments.get()
    part = chance.choice(["state", "state", "log", "log", "segment", "column"])
    if part == "state":
        row.update(state=spoil(row.get().state, chance) or {})
    elif part == "log":
        LogSegment.objects.filter(pk=segment.pk).update(events=spoil(segment.events, chance) or 0)
    elif part == "segment":
        segment.delete()
    else:
        columns = {"seed": "x", "speed": "x", "duration": 10**14, "event_count": 999}
        row.update(**dict([chance.choice([*columns.items(), ("replay_version", 99)])]))


def stored_evening(host):
    evening = Evening(host, ["Ana", "Bo", "Cy"])
    turns = [*evening.play(12), *evening.play(9, over=False)]
    solo = [records.solo_session(host.device, replay=well_played(pieces=n)) for n in (3, 5)]
    solo.append(records.solo_session(host.device, 7, over=False))
    return evening, [*(turn.session for turn in turns), *solo]


def use_every_page(evening, staff, sessions):
    @async_to_sync
    async def whole(response):
        return [part async for part in response]

    host, code, contest = evening.host, evening.contest.code, evening.contest.get_absolute_url()
    for path in ["/", "/me/", "/me/export.json", f"/tv/{code}/", f"/tv/{code}/results/"]:
        assert host.get(path).status_code == 200, path
    assert host.get(f"/tv/{code}/highlight.json").status_code in {200, 404}
    for path in ["", "tools/", "night/", "standings.json", "standings.csv"]:
        assert host.get(contest + path).status_code == 200, path
    for path in ["/admin/", SESSIONS, "/admin/games/flag/", "/admin/games/player/"]:
        assert staff.get(path).status_code == 200, path
    assert "Turns" in evening.review(staff)
    for session in sessions:
        assert staff.get(f"{SESSIONS}{session.pk}/change/").status_code == 200
        for path in ["", "frames.json", "replay.json"]:
            assert staff.get(session.get_absolute_url() + path).status_code in {200, 404, 409}
        for path in ["summary/", "best-scores.json"]:
            assert host.get(f"/me/{session.pk}/{path}").status_code in {200, 404, 409}
    everything = {"_selected_action": [session.pk for session in sessions]}
    assert staff.post(SESSIONS, everything | {"action": "verify"}).status_code in {200, 302}
    assert whole(staff.post(SESSIONS, everything | {"action": "export_csv"}))


@pytest.mark.parametrize("live_state", ["database"], indirect=True)
@pytest.mark.parametrize("seed", range(15))
async def test_one_damaged_value_harms_only_its_own_session(hub, guest, staff, caplog, seed):
    evening, sessions = await sync(stored_evening, guest)
    victim = sessions[seed % len(sessions)]
    await sync(damage, victim, random.Random(seed))
    await sync(use_every_page, evening, staff, sessions)

    screen = await guest.open(f"/ws/tv/{evening.contest.code}/")
    assert (await screen.receive())["up_next"] == "Bo"
    for path in ["/ws/play/fall/", f"/ws/contests/{evening.contest.pk}/play/"]:
        socket = await guest.play(path)
        if socket.state["phase"] != "playing":
            await socket.resume()
        await socket.place(2)
        await socket.command("end", "over")
    while (await screen.next_of("standings"))["up_next"] != "Cy":
        pass
    assert await sync(evening.do, "finish") is None
    await sync(use_every_page, evening, staff, sessions)
    fields = dict.fromkeys(["password1", "password2"], records.PASSWORD)
    joining = {"username": "sam", "move_guest_rounds": "on", **fields}
    assert (await sync(guest.post, "/accounts/signup/", joining)).status_code == 302

    flagged = await sync(lambda: set(Flag.objects.values_list("session", flat=True)))
    assert flagged <= {victim.pk}
    assert await sync(GameSession.objects.counted().exclude(pk=victim.pk).count) >= 4
    await tidy(hub, timezone.now() + timedelta(days=400))
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda: GameSession.objects.update(state={}), "its saved state lacks 'format'"),
        (lambda: LogSegment.objects.update(events=[[0, "fly"]]), "unknown action 'fly'"),
        (lambda: LogSegment.objects.all().delete(), "its log has 0 of 7 inputs"),
    ],
)
async def test_a_damaged_round_is_kept_and_flagged_and_its_player_starts_anew(
    hub, guest, change, cause
):
    def stored():
        state = GameSession.objects.get(pk=session.pk).state
        return state, list(session.log_segments.values())

    session = await sync(records.solo_session, guest.device, 7, over=False)
    await sync(change)
    before = await sync(stored)
    state = (await guest.play()).state
    assert (state["phase"], state["score"], state["best"]) == ("playing", 0, None)
    assert cause in (await sync(Flag.objects.get, session=session)).reason
    assert await sync(stored) == before


@with_redis_only
@pytest.mark.parametrize("seed", range(12))
async def test_garbage_in_redis_gives_way_to_the_database(hub, guest, live_state, seed):
    chance, redis = random.Random(seed), live_state.client
    replay = well_played("drop", pieces=3)
    session = await sync(records.solo_session, guest.device, replay=replay, over=False)
    newer = well_played("drop", pieces=4)
    log = EventLog(newer.events)
    state = SavedSession.of(LiveSession(newer.run(), log, Phase.PAUSED), 1)
    await hub.redis.write([Checkpoint(session.pk, 1, state, 0, log.to_bytes())])
    (state_key,), (log_key,) = redis.keys("*:state"), redis.keys("*:log")
    [
        lambda: redis.hset(state_key, "state", json.dumps(spoil(state.to_dict(), chance))),
        lambda: redis.hset(state_key, "state", chance.randbytes(40)),
        lambda: redis.hset(state_key, "epoch", "junk"),
        lambda: redis.set(log_key, chance.randbytes(len(log.to_bytes()))),
        lambda: redis.set(state_key, "not a hash"),
        lambda: redis.delete(log_key) and redis.lpush(log_key, "not a string"),
    ][seed % 6]()

    socket = await guest.play("/ws/play/drop/")
    assert socket.state["board"] in [replay.run().board, newer.run().board]
    await socket.command("resume", "playing")
    await socket.place(1)
    await hub.checkpoints.flush()
    assert (await hub.redis.load(session.pk))[0].game["placed"] == socket.state["placed"]
    assert not await sync(Flag.objects.exists)


def test_no_state_that_real_play_reaches_is_called_damaged():
    for path in [path for path in RECORDED if "long" not in path.stem]:
        replay = Replay.from_json(path.read_bytes())
        game = Game(replay.rules, replay.seed)
        for _ in steps(game, replay.events, replay.duration):
            state = SavedSession(1, Phase.PAUSED, None, 0, game.snapshot())
            assert validated_state(state.to_dict()) == state


@pytest.mark.parametrize("live_state", ["database"], indirect=True)
async def test_the_turn_that_replaces_a_damaged_one_is_no_retake_to_take_back(hub, guest):
    evening = await sync(Evening, guest)
    await sync(evening.play, 7, over=False)
    await sync(GameSession.objects.update, state={})
    await guest.play(f"/ws/contests/{evening.contest.pk}/play/")
    for tool in ["withdraw", "reinstate"]:
        assert await sync(evening.do, tool, "Ana") is None
    assert await sync(lambda: evening.queue) == "Bo1 Cy1 Ana1"


def test_a_session_that_is_saved_while_staff_read_it_is_not_called_damaged(staff, monkeypatch):
    session = records.solo_session("device", replay=well_played(pieces=2), over=False)
    read = GameSession.events

    def saved_meanwhile(row):
        monkeypatch.undo()
        records.store(session, well_played(pieces=4), over=False)
        return read(row)

    monkeypatch.setattr(GameSession, "events", saved_meanwhile)
    assert len(staff.get(f"{SESSIONS}{session.pk}/change/").context["ledger"]) >= 2
    assert GameSession.objects.get().placed == 4
    assert not Flag.objects.exists()


def test_someone_signed_in_is_told_that_the_database_is_away(owner, monkeypatch):
    def away(*args):
        raise OperationalError

    monkeypatch.setattr(SessionStore, "load", away)
    assert owner.get("/me/").status_code == 503
