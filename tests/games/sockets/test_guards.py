import pytest

from games.models import GameSession
from games.web import limits
from tests.support.local import eventually, sync

FALL = "/ws/play/fall/"


@pytest.mark.parametrize(
    ("origin", "host"),
    [
        ("http://evil.example", "testserver"),
        ("http://testserver:81", "testserver"),
        ("null", "testserver"),
        (None, "testserver"),
        ("http://rebound.example", "rebound.example"),
    ],
)
async def test_a_foreign_origin_fails_the_handshake(hub, guest, origin, host):
    accepted, _ = await guest.communicator(FALL, origin, host).connect()
    assert not accepted


@pytest.mark.parametrize("path", ["/ws/play/chess/", "/ws/nowhere/", "/ws/contests/1/play/"])
async def test_an_unknown_path_is_closed_with_a_code(hub, guest, path):
    assert await guest.refusal(path) == 4003


@pytest.mark.parametrize("cookie", ["", "made-up:signature"])
async def test_a_socket_needs_a_signed_device_cookie(hub, guest, cookie):
    guest.cookies["blockfall_device"] = cookie
    assert await guest.refusal(FALL) == 4003


async def closed_for(socket, cause):
    return await socket.close_code() == 4008 and cause in socket.messages[-1]["message"]


async def test_an_oversized_frame_closes_the_socket_with_the_session_saved(hub, guest):
    socket = await guest.play()
    await socket.act("soft_drop", "soft_drop")
    await socket.send("ping", padding="x" * 4000)
    await socket.next_of("pong")
    await socket.communicator.send_to(text_data="é" * 2049)
    assert await closed_for(socket, "4 KiB")
    await eventually(lambda: GameSession.objects.filter(score=2, held=False).exists())


async def test_a_flood_closes_the_socket(hub, guest):
    socket = await guest.play()
    for _ in range(600):
        await socket.send("ping")
    assert await closed_for(socket, "200 a second")


async def test_an_address_gets_only_so_many_sockets_at_once(hub, guest, outsider, settings):
    settings.SOCKETS_PER_ADDRESS = 1
    first = await guest.play()
    assert await closed_for(await outsider.open(FALL), "1 open sockets")
    await first.close()
    assert (await outsider.play()).state["phase"] == "playing"


async def test_too_many_new_sessions_are_refused_and_the_current_one_is_kept(hub, guest, settings):
    socket = await guest.play()
    await socket.act("soft_drop")
    while limits.NEW_SESSIONS.spend(""):
        pass
    await socket.send("new")
    assert await closed_for(socket, "new rounds")
    socket = await guest.play()
    assert socket.state["score"] == 1
    settings.SOCKETS_PER_ADDRESS = 0
    assert (await socket.new_session())["score"] == 0


async def test_a_stopping_server_saves_each_session_and_says_to_reconnect(hub, guest, outsider):
    socket = await guest.play()
    await socket.act("soft_drop", "soft_drop")
    await hub.close()
    assert await socket.close_code() == 4012
    assert await outsider.refusal(FALL) == 4012
    session = await sync(GameSession.objects.get)
    assert (session.score, session.held, session.reason) == (2, False, "server_restart")
