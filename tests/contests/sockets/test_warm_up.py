from tests.support.local import sync
from tests.support.phones import seat_all, start_together
from tests.support.turns import begun, contest_of, standings, watch


async def test_it_comes_through_the_usual_socket_and_the_screen_is_told(hub, guest):
    contest, path = await contest_of(guest, warm_up=True, turn_minutes=1)
    screen = await watch(guest, contest)
    socket = await begun(guest, path)
    expected = {"warm_up": True, "piece_limit": 12, "time_limit": None}
    assert socket.state == socket.state | expected
    assert (await screen.until(score=3, warm_up=True))["place"] is None

    await sync(guest.post, f"{contest.get_absolute_url()}tools/skip-warm-ups/")
    assert await socket.close_code() == 4002
    state = (await guest.play(path)).state
    assert state == state | {"warm_up": False, "player": "Ana", "score": 0, "time_limit": 60_000}


async def test_phones_warm_up_all_at_once_and_the_head_starts_are_there_when_it_ends(hub, guest):
    options = {"warm_up": True, "even_out": True, "together": True, "turn_pieces": 40}
    contest, _ = await contest_of(guest, **options)
    phones = await seat_all(guest, contest, ["Ana", "Bo"])
    ana, bo = await start_together(phones)
    for _ in range(4):
        await ana.act("hard_drop")
        await bo.act(*["soft_drop"] * 12, "hard_drop")
    for socket in [ana, bo]:
        assert socket.state["warm_up"]
        await socket.command("end", "over")
    found = await standings(guest, contest)
    assert found["playing"] == ["Ana", "Bo"]
    assert [(row["score"], row["head_start"] > 0) for row in found["standings"]] == [
        (None, False),
        (None, True),
    ]
    assert {socket.state["warm_up"] for socket in await start_together(phones)} == {False}
