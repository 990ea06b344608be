import asyncio
import json

import pytest
from django.db.models import F

from contests import topics
from contests.hosting import actions, endings, players
from contests.models import Contest, Night
from contests.nights import network
from contests.sockets.audience import MOST_CHEERS
from contests.sockets.screen import CHECK_EVERY_SECONDS, SILENT_SECONDS
from games.models import GameSession
from games.web import limits
from tests.support.evening import Evening
from tests.support.local import eventually, sync
from tests.support.turns import begun, contest_of, standings, watch


async def standings_where(screen, **fields):
    while True:
        message = await screen.next_of("standings")
        if message == message | fields:
            return message


async def test_it_gets_the_standings_at_once_and_when_they_change(hub, guest, outsider):
    contest, path = await contest_of(guest)
    screen = await watch(outsider, contest)
    assert screen.messages[0] == screen.messages[0] | await standings(guest, contest)
    await (await begun(guest, path)).command("end", "over")
    message = await standings_where(screen, up_next="Bo")
    assert message == message | await standings(guest, contest)
    assert [row["against"] for row in message["detail"]["rows"]] == [3, None]
    await sync(actions.perform, contest, players.add, host=None, name="Cy")
    assert len((await screen.next_of("standings"))["standings"]) == 3


async def test_frames_are_complete_end_with_the_last_change_and_hold_no_secret(
    hub, guest, outsider
):
    contest, path = await contest_of(guest)
    screen = await watch(outsider, contest)
    tablet = await begun(guest, path)
    await tablet.place(5)
    await screen.until(**{key: tablet.state[key] for key in ["board", "active", "score", "player"]})
    await tablet.command("end", "over")
    await guest.play(path)
    await screen.until(phase="over")
    frames = [message for message in screen.messages if message["type"] == "state"]
    fields = set(tablet.state) - {"lease"} | {"place", "rival", "lead"}
    assert all(set(frame) == fields for frame in frames)
    assert contest.round_seeds[0] not in json.dumps(screen.messages)


async def test_frames_come_at_most_fifteen_a_second(hub, guest, outsider):
    contest, path = await contest_of(guest)
    tablet = await begun(guest, path)
    since = hub.loop.time()
    screen = await watch(outsider, contest)
    for _ in range(50):
        await tablet.act("left", "right", "rotate_cw", "rotate_ccw")
        await tablet.act("rotate_cw")
        await asyncio.sleep(0.004)
    await screen.until(score=(await tablet.act("soft_drop"))["score"])
    frames = len(screen.messages) - 1
    assert frames <= 1 + 15 * (hub.loop.time() - since)


async def test_joining_mid_turn_shows_the_live_board_at_once(hub, guest, outsider):
    contest, path = await contest_of(guest)
    tablet = await begun(guest, path)
    await tablet.place(2)
    for _ in range(2):
        frame = await (await watch(outsider, contest)).receive()
        assert (frame["phase"], frame["board"]) == ("playing", tablet.state["board"])


async def test_a_turn_whose_tablet_has_gone_is_shown_as_it_was_saved(hub, guest, outsider):
    contest, path = await contest_of(guest)
    await (await begun(guest, path)).close()
    await eventually(GameSession.objects.filter(held=False).exists)
    frame = await (await watch(outsider, contest)).receive()
    assert (frame["phase"], frame["score"], frame["player"]) == ("paused", 3, "Ana")


async def test_an_unwatched_turn_sends_no_frames(hub, guest):
    contest, path = await contest_of(guest)
    frames = []
    hub.relay.listen(topics.frames_topic(contest.pk), frames.append)
    tablet = await begun(guest, path)
    await tablet.top_out()
    await tablet.close()
    assert frames == []


async def test_it_follows_a_rematch_and_is_closed_with_the_night(hub, guest, outsider):
    contest, path = await contest_of(guest)
    screen = await watch(outsider, contest)
    await sync(actions.perform, contest, endings.finish, host=None)
    await standings_where(screen, finished=True)
    rematch = (await sync(guest.post, f"/contests/{contest.pk}/rematch/")).url
    await standings_where(screen, finished=False)
    await begun(guest, f"/ws{rematch}play/", 4)
    await screen.until(score=4)
    await sync(guest.post, f"{rematch}discard/")
    await standings_where(screen, finished=True)
    await sync(guest.post, f"{rematch}end-night/")
    assert await screen.close_code() == 4004
    assert await outsider.refusal(f"/ws/tv/{contest.code}/") == 4004
    assert await guest.refusal(path) == 4004


async def test_it_goes_back_to_an_earlier_contest_only_when_that_is_played(hub, guest, outsider):
    _, earlier_path = await contest_of(guest, ["Cy", "Di"])
    contest, path = await contest_of(guest)
    await begun(guest, path)
    old_tab = await guest.play(earlier_path)
    screen = await watch(outsider, contest)
    assert screen.messages[0]["up_next"] == "Ana"
    await screen.until(player="Ana", score=3)
    await old_tab.resume()
    await screen.until(player="Cy", phase="playing")


async def test_a_change_that_was_never_announced_arrives_anyway(hub, guest, outsider, monkeypatch):
    monkeypatch.setattr(topics, "HEARTBEAT_SECONDS", 0.01)
    contest, _ = await contest_of(guest)
    screen = await watch(outsider, contest)
    await sync(Contest.objects.update, sealed_at=contest.created_at)
    await sync(Night.objects.update, version=F("version") + 1)
    assert (await screen.next_of("standings"))["finished"]


async def test_it_is_read_only(hub, guest, outsider):
    screen = await watch(outsider, (await contest_of(guest))[0])
    await screen.send("end")
    assert (await screen.receive())["code"] == "not_allowed"


async def test_a_screen_silent_for_ninety_seconds_is_dropped(hub, guest, outsider):
    contest, _ = await contest_of(guest)
    silent, pinging = await watch(outsider, contest), await watch(outsider, contest)
    # The host's laptop sleeps, which is no silence of theirs.
    hub.clock.now += 120_000
    for _ in range(SILENT_SECONDS // CHECK_EVERY_SECONDS):
        await pinging.send("ping")
        await pinging.next_of("pong")
        assert len(hub.sockets) == 2
        for socket in hub.sockets:
            socket.check_for_silence()
    assert await silent.close_code() == 4008
    assert len(hub.sockets) == 1


async def test_there_is_a_limit_to_screens_and_to_guesses(hub, guest, outsider, monkeypatch):
    monkeypatch.setattr(limits, "SCREENS_PER_NIGHT", 1)
    contest, _ = await contest_of(guest)
    await watch(outsider, contest)
    assert await outsider.refusal(f"/ws/tv/{contest.code}/") == 4008
    assert [await outsider.refusal("/ws/tv/000000/") for _ in range(16)] == [4003] * 15 + [4008]


async def test_a_finished_turns_open_socket_sends_screens_nothing_more(hub, guest, outsider):
    contest, path = await contest_of(guest)
    await (await begun(guest, path)).command("end", "over")
    tablet = await begun(guest, path)
    screen = await watch(outsider, contest)
    await screen.until(score=3)
    await screen.until(score=(await tablet.act("soft_drop"))["score"])
    assert {message["player"] for message in screen.messages[1:]} == {"Bo"}


@pytest.mark.parametrize("how", ["ended", "lapsed", "followed by another"])
async def test_however_the_night_ends_screens_get_its_table_then_and_later(
    hub, guest, outsider, monkeypatch, how
):
    monkeypatch.setattr(topics, "HEARTBEAT_SECONDS", 0.05)
    evening = await sync(Evening, guest)
    await sync(evening.play, 1, 3, 2)
    there = await watch(outsider, evening.contest)
    await sync(evening.end, how)
    for screen in [there, await watch(outsider, evening.contest)]:
        assert await screen.close_code() == 4004
        detail = screen.messages[-1]["detail"]
        assert [row["name"] for row in detail["table"]] == ["Bo", "Cy", "Ana"]
        assert detail["ended"]


async def test_the_hosts_skip_reaches_each_screen_of_the_night_through_any_cheering(
    hub, guest, owner
):
    (contest, _), (another, _) = await contest_of(guest), await contest_of(owner)
    screens = [await watch(guest, contest), await owner.open(f"/ws/tv/{contest.code}/?lang=de")]
    assert (await screens[1].receive())["type"] == "standings"
    elsewhere = await watch(owner, another)
    for _ in range(2 * MOST_CHEERS):
        hub.relay.publish(topics.cheers_topic(contest.code), {"type": "cheer"})
    assert (await sync(guest.post, f"/contests/{contest.pk}/skip-finale/")).status_code == 204
    assert [await screen.next_of("skip") for screen in screens] == [{"type": "skip"}] * 2
    await elsewhere.send("ping")
    await elsewhere.next_of("pong")
    assert {"type": "skip"} not in elsewhere.messages


async def test_a_paused_turn_keeps_its_score_when_its_contest_is_brought_back(hub, guest, outsider):
    contest, path = await contest_of(guest)
    screen = await watch(outsider, contest)
    await (await begun(guest, path)).close()
    await screen.until(score=3, phase="paused")
    await sync(guest.post, f"/contests/{contest.pk}/discard/")
    while (await screen.next_of("standings"))["standings"]:
        pass
    await sync(guest.post, f"/contests/{contest.pk}/tools/bring-back/")
    assert (await screen.next_of("state"))["score"] == 3


async def test_a_screen_hears_when_the_computer_has_another_address(hub, guest, monkeypatch):
    contest, _ = await contest_of(guest)
    monkeypatch.setattr(topics, "HEARTBEAT_SECONDS", 0.05)
    monkeypatch.setattr(network.Network, "_addresses", None)
    screen = await watch(guest, contest)
    before = screen.messages[0]["detail"]["network"]
    for address in ["192.168.1.20", "192.168.1.20", "10.0.0.7"]:
        monkeypatch.setattr(network, "network_addresses", [address].copy)
        await network.Network.look(hub)
    assert (await screen.next_of("standings"))["detail"]["network"] == before + 1
