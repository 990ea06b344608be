import pytest

from contests.hosting import actions, endings, nights, players, renaming, turns
from contests.models import Contest, Person
from contests.results.exports import standings_json
from contests.results.scoreboard import Scoreboard
from games.models import GameSession, PersonalBest
from games.review.verification import verify
from tests.support import records
from tests.support.evening import Heats
from tests.support.local import eventually, sync
from tests.support.turns import begun, contest_of, standings


@pytest.mark.parametrize("game", ["fall", "drop"])
async def test_a_turn_waits_for_ready_and_then_counts_down(hub, guest, game):
    _, path = await contest_of(guest, game=game)
    socket = await guest.play(path)
    await socket.wait(60_000)
    await socket.act("hard_drop")
    assert [socket.state[k] for k in ["phase", "player", "placed", "time"]] == [
        "ready",
        "Ana",
        0,
        0,
    ]
    assert (await socket.resume())["phase"] == "playing"


async def test_turns_go_in_order_to_a_ranking_and_touch_nothing_of_the_hosts(hub, owner):
    await sync(records.solo_session, owner.user, 1, "drop")
    waiting = await sync(records.solo_session, owner.user, 2, "drop", over=False)
    contest, path = await contest_of(owner, ["owner", "Bo"], rounds=2)
    order = []
    for score in [5, 3, 4, 2]:
        socket = await begun(owner, path, score)
        order.append((await socket.command("end", "over"))["player"])
    assert order == ["owner", "Bo", "Bo", "owner"]
    final = await standings(owner, contest)
    assert (final["finished"], final["up_next"]) == (True, None)
    assert [(row["rank"], row["score"]) for row in final["standings"]] == [(1, 7), (1, 7)]
    assert await owner.refusal(path) == 4004
    assert (await sync(PersonalBest.objects.get)).score == 1
    assert (await owner.play("/ws/play/drop/")).state["session"] == str(waiting.pk)


@pytest.mark.parametrize(("same_pieces", "seeds"), [(True, 2), (False, 4)])
async def test_same_pieces_means_one_seed_for_each_round(hub, guest, same_pieces, seeds):
    _, path = await contest_of(guest, rounds=2, same_pieces=same_pieces)
    for _ in range(4):
        await (await guest.play(path)).command("end", "over")
    assert len(await sync(set, GameSession.objects.values_list("seed"))) == seeds


async def test_a_reload_gets_the_same_turn_paused_and_only_ended_turns_count(hub, guest):
    contest, path = await contest_of(guest)
    first = await begun(guest, path)
    second = await guest.play(path)
    assert await first.close_code() == 4001
    assert second.state == second.state | {
        k: first.state[k] for k in ["session", "active", "score"]
    }
    assert second.state["phase"] == "paused"
    assert (await standings(guest, contest))["standings"][0]["score"] is None
    assert await guest.refusal(f"{path}?lease={first.state['lease']}") == 4001


async def test_a_socket_serves_one_turn_however_hard_it_is_hammered(hub, guest):
    contest, path = await contest_of(guest)
    socket = await begun(guest, path)
    score = (await socket.top_out())["score"]
    await socket.act("hard_drop", "hard_drop")
    for kind in ["resume", "new"]:
        await socket.send(kind)
        assert (await socket.receive())["code"] == "not_allowed"
    again = await guest.play(path, socket.state["lease"])
    assert (again.state["phase"], again.state["player"]) == ("over", "Ana")
    summary = await standings(guest, contest)
    assert (summary["up_next"], summary["standings"][0]["score"]) == ("Bo", score)


async def test_the_server_enforces_the_turn_limit(hub, guest):
    _, path = await contest_of(guest, turn_minutes=1)
    socket = await begun(guest, path)
    await socket.wait(61_000)
    state = await socket.until(phase="over")
    assert (state["reason"], state["time"], state["score"]) == ("time_limit", 60_000, 3)


@pytest.mark.parametrize(
    ("action", "argument", "code", "up_next", "anas_score"),
    [
        (turns.postpone, "turn", 4002, "Bo", None),
        (players.withdraw, "entrant", 4002, "Bo", 3),
        (turns.retake, "turn", 4002, "Ana", None),
        (endings.finish, None, 4004, None, 3),
        (endings.discard, None, 4004, None, None),
        (nights.end_night, None, 4004, None, None),
        (nights.move_hosting, "device", 4003, "Ana", None),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
async def test_a_host_action_fences_the_live_turn_and_loses_nothing(
    hub, guest, action, argument, code, up_next, anas_score
):
    contest, path = await contest_of(guest)
    socket = await begun(guest, path)
    turn = await eventually(lambda: (due := Scoreboard.of(contest).due).begun and due)
    values = {"turn": turn.pk, "entrant": turn.entrant_id, "device": "another"}
    await sync(
        actions.perform,
        contest,
        action,
        host=None,
        **({argument: values[argument]} if argument else {}),
    )

    assert await socket.close_code() == code
    if action not in {players.withdraw, endings.finish}:
        assert await guest.refusal(f"{path}?lease={socket.state['lease']}") == code
    summary = await sync(lambda: standings_json(Scoreboard.of(Contest.objects.get())))
    assert (summary["up_next"], summary["standings"][0]["score"]) == (up_next, anas_score)
    assert (await sync(GameSession.objects.get)).score == 3


async def test_a_rename_or_a_late_player_does_not_interrupt_the_turn(hub, guest):
    contest, path = await contest_of(guest)
    socket = await begun(guest, path)
    await sync(actions.perform, contest, players.add, host=None, name="Cy")
    await sync(actions.perform, contest, renaming.rename, host=None, name="Ana", new_name="Anna")
    assert (await socket.until(player="Anna"))["phase"] == "playing"


async def test_a_turn_stopped_in_its_first_countdown_is_unplayed_and_not_a_zero(hub, guest):
    contest, path = await contest_of(guest)
    await (await guest.play(path)).command("resume", "countdown")
    ana = await sync(contest.entrants.first)
    await sync(actions.perform, contest, players.withdraw, host=None, entrant=ana.pk)
    assert {row["rank"] for row in (await standings(guest, contest))["standings"]} == {None}
    await sync(actions.perform, contest, players.reinstate, host=None, entrant=ana.pk)
    await (await begun(guest, path)).command("end", "over")
    again = await guest.play(path)
    assert (again.state["player"], again.state["phase"]) == ("Ana", "ready")


@pytest.mark.parametrize("pausing", [False, True])
async def test_ending_ones_own_turn_in_its_first_countdown_leaves_it_unplayed(hub, guest, pausing):
    contest, path = await contest_of(guest)
    socket = await guest.play(path)
    await socket.command("resume", "countdown")
    if pausing:
        await socket.command("pause", "paused")
    await socket.send("end")
    await socket.command("end", "ready")
    await eventually(
        lambda: GameSession.objects.filter(phase="ready", timeline__kind="ready").exists()
    )
    summary = await standings(guest, contest)
    assert (summary["up_next"], summary["standings"][0]["rank"]) == ("Ana", None)
    await socket.resume()
    assert (await socket.command("end", "over"))["score"] == 0


async def test_the_piece_limit_survives_a_reload_and_ends_the_turn(hub, guest):
    _, path = await contest_of(guest, turn_pieces=10, turn_minutes=1)
    await (await begun(guest, path)).place(4)
    socket = await guest.play(path)
    await socket.resume()
    await socket.place(6)
    state = await socket.until(phase="over")
    assert (state["reason"], state["placed"], state["piece_limit"]) == ("piece_limit", 10, 10)
    assert await sync(lambda: verify(GameSession.objects.get())) == []


async def test_a_last_piece_that_fills_the_well_still_verifies(hub, guest):
    _, path = await contest_of(guest)
    pieces = (await (await begun(guest, path, 0)).top_out())["placed"]
    await sync(Contest.objects.update, turn_pieces=pieces)
    assert (await (await begun(guest, path, 0)).top_out())["reason"] == "piece_limit"
    assert await sync(lambda: [*map(verify, GameSession.objects.all())]) == [[], []]


async def test_a_postponed_turn_is_handed_over_however_often_its_page_loads(hub, guest):
    async def hands_over():
        return (
            (await sync(guest.get, contest.get_absolute_url()))
            .context["scoreboard"]
            .due.awaits_hand_over
        )

    contest, path = await contest_of(guest)
    await begun(guest, path)
    turn = await eventually(lambda: (due := Scoreboard.of(contest).due).played and due)
    assert not await hands_over()
    await sync(actions.perform, contest, turns.postpone, host=None, turn=turn.pk)
    await (await begun(guest, path)).command("end", "over")
    for _ in range(2):
        socket = await guest.play(path)
        assert await hands_over()
    await socket.resume()
    await eventually(lambda: not Scoreboard.of(contest).due.awaits_hand_over)


async def test_only_someone_new_to_the_game_is_shown_its_controls(hub, guest):
    async def pictured(contest):
        return "pad-picture" in (await sync(guest.get, contest.get_absolute_url())).text

    contest, path = await contest_of(guest)
    assert await pictured(contest)
    await (await begun(guest, path)).command("end", "over")
    await eventually(lambda: Person.objects.get(name="Ana").games_played)
    assert not await pictured((await contest_of(guest))[0])
    assert await pictured((await contest_of(guest, game="fall"))[0])


async def test_an_attempt_that_a_retake_has_paused_ends_with_the_retake(hub, guest):
    contest, path = await contest_of(guest)
    await begun(guest, path)
    first = await eventually(lambda: (due := Scoreboard.of(contest).due).played and due)
    await sync(actions.perform, contest, turns.retake, host=guest.device, turn=first.pk)
    await (await begun(guest, path, 1)).command("end", "over")
    await eventually(GameSession.objects.ended().filter(pk=first.session_id, score=3).exists)


async def test_a_final_on_the_tablet_gives_way_to_a_change_in_its_heats(hub, guest):
    heats = await sync(Heats, guest)
    final, heat = (f"/ws/contests/{each.contest.pk}/play/" for each in [heats.final, heats.first])
    waiting = await guest.play(final)
    await sync(records.void, heats.turns[0])
    assert (waiting.state["player"], await waiting.close_code()) == ("P1", 4002)

    waiting = await guest.play(final)
    await sync(heats.first.do, "retake", turn=heats.turns[5].pk)
    assert await waiting.close_code() == await guest.refusal(final) == 4002
    await (await begun(guest, heat, 16)).command("end", "over")
    assert await sync(lambda: heats.finalists) == ["P2", "P6", "P7", "P8"]
    assert (await guest.play(final)).state["player"] == "P7"
