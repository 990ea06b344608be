"""A contest that was started from the lobby, for the socket tests that run in this process."""

from contests.models import Night
from contests.topics import changes_topic
from games.live.hub import Hub
from tests.support import records
from tests.support.evening import Evening
from tests.support.local import eventually, sync
from tests.support.phones import open_lobby, start_from_lobby


class Room:
    @classmethod
    async def of(cls, host, names=("Ana", "Bo", "Cy"), without_phones=(), **fields):
        room = cls()
        room.host = host
        room.code, phones = await sync(open_lobby, host, names, without_phones)
        room.phones = dict(zip(names, phones, strict=True))
        room.evening = await sync(lambda: Evening.at(host, start_from_lobby(host, **fields)))
        contest = await sync(lambda: room.evening.scoreboard.contest)
        room.path = f"/ws/contests/{contest.pk}/play/"
        return room

    async def open(self, name):
        return await self.phones[name].play(self.phones[name].socket_path)

    async def ready(self, name):
        socket = await self.open(name)
        await socket.send("resume")
        await socket.until(ready=True)
        return socket

    async def start(self, *sockets):
        for socket in sockets:
            await socket.send("resume")
        for socket in sockets:
            await socket.until(phase="countdown")
        for socket in sockets:
            await socket.wait(3000 if socket is sockets[0] else 0)
        return sockets

    async def do(self, kind, **fields):
        return await sync(self.evening.do, kind, **fields)

    async def playing(self):
        return (await sync(self.evening.get, "standings.json")).json()["playing"]

    async def turn_of(self, name):
        turns = self.evening.contest.turns.filter(entrant__person__name=name)
        return (await sync(turns.last)).pk

    def count_ends_at(self):
        return Night.objects.get(code=self.code).count_ends_at

    async def run_out_the_count(self):
        await eventually(self.count_ends_at)
        await sync(records.run_out_counts)
        Hub.current().relay.publish(changes_topic(self.code), {})


async def finish(socket, score):
    await socket.act(*["soft_drop"] * score)
    await socket.command("end", "over")
