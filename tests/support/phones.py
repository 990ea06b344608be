"""Guests' phones, for the tests that run in this process."""

from contests.models import Night
from tests.support.local import Visitor, sync


class Phone(Visitor):
    def __init__(self, code, **options):
        super().__init__(**options)
        self.code = code
        self.socket_path = f"/ws/seats/{code}/play/"

    def ask(self, name):
        """Gives the refusal, if there is one."""
        response = self.post(f"/join/{self.code}/", {"name": name})
        return None if response.status_code == 302 else response.context["cause"]

    def page(self, query=""):
        return self.get(f"/join/{self.code}/{query}")

    def lend(self, turn):
        """Gives the refusal, if there is one."""
        response = self.post(f"/join/{self.code}/seat/", {"lend": turn})
        return None if response.status_code == 302 else response.context["cause"]

    @property
    def seat(self):
        person = Night.objects.get(code=self.code).people.filter(seat=self.device).first()
        return person and person.name


def answer(host, code, seat, name="", **fields):
    """The host's word on a seat. Gives the refusal, if there is one."""
    response = host.post(f"/nights/{code}/seats/", {"seat": seat, "name": name, **fields})
    return None if response.status_code == 302 else response.context["cause"]


def open_lobby(host, names=(), without_phones=()):
    """Gives the night's code, and a phone for each name."""
    assert host.post("/contests/new/phones/", {"players": without_phones}).status_code == 302
    code = Night.objects.open().get(host=host.device).code
    phones = [Phone(code) for _ in names]
    assert [phone.ask(name) for phone, name in zip(phones, names, strict=True)] == [None] * len(
        names
    )
    return code, phones


def start_from_lobby(host, **fields):
    return host.post(
        "/contests/new/", {"lobby": "on", "together": "on", "heats": "on", "game": "drop", **fields}
    )


def seated(host, code, name):
    phone = Phone(code)
    assert phone.ask(name) is None
    assert answer(host, code, "admit", name) is None
    return phone


async def seat_all(host, contest, names):
    return [await sync(seated, host, contest.code, name) for name in names]


async def start_together(phones):
    """Gives their sockets, in play."""
    sockets = [await phone.play(phone.socket_path) for phone in phones]
    for socket in sockets:
        await socket.send("resume")
    for socket in sockets:
        await socket.until(phase="countdown")
    for socket in sockets:
        await socket.wait(3000 if socket is sockets[0] else 0)
    return sockets
