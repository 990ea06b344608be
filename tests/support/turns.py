"""A contest's sockets, for the tests that run in this process."""

from tests.support import records
from tests.support.local import sync


async def contest_of(host, names=("Ana", "Bo"), **options):
    contest = await sync(records.contest, host.device, names, **options)
    return contest, f"/ws/contests/{contest.pk}/play/"


async def begun(host, path, score=3):
    socket = await host.play(path)
    await socket.resume()
    await socket.act(*["soft_drop"] * score)
    return socket


async def standings(host, contest):
    return (await sync(host.get, f"/contests/{contest.pk}/standings.json")).json()


async def watch(visitor, contest):
    screen = await visitor.open(f"/ws/tv/{contest.code.lower()}/")
    assert (await screen.receive())["type"] == "standings"
    return screen
