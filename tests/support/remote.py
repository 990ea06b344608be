"""A visitor to a real server, without a browser: cookies, forms and sockets."""

import http.client
import json
from contextlib import ExitStack
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.services import PATIENCE_SECONDS
from tests.support.strategy import plan_for


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    text: str

    def json(self):
        return json.loads(self.text)


class Visitor:
    """Set `server` to carry the same cookies to another one."""

    def __init__(self, server):
        self.server = server
        self.cookies = {}
        self._sockets = ExitStack()
        self.get("/contests/new/")

    def close(self):
        self._sockets.close()

    @property
    def cookie_header(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def connection(self):
        return http.client.HTTPConnection("127.0.0.1", self.server.port, timeout=PATIENCE_SECONDS)

    def request(self, method, path, body=None, headers=None):
        connection = self.connection()
        connection.request(method, path, body, {"Cookie": self.cookie_header, **(headers or {})})
        response = connection.getresponse()
        for header in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: morsel.value for name, morsel in SimpleCookie(header).items()}
        reply = Reply(response.status, response.headers, response.read().decode(errors="replace"))
        connection.close()
        return reply

    def get(self, path, **headers):
        return self.request("GET", path, headers=headers)

    def post(self, path, **fields):
        body = urlencode({"csrfmiddlewaretoken": self.cookies["csrftoken"], **fields}, doseq=True)
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Origin": self.server.url}
        return self.request("POST", path, body, headers)

    def start_contest(self, players=("Ana", "Bo"), game="drop", **fields):
        """Gives the contest's path."""
        reply = self.post("/contests/new/", players=players, game=game, same_pieces="on", **fields)
        assert reply.status == 302, reply.text
        return reply.headers["Location"]

    def open(self, path, headers=None, **options):
        connection = connect(
            self.server.url.replace("http", "ws") + path,
            origin=self.server.url,
            additional_headers={"Cookie": self.cookie_header, **(headers or {})},
            proxy=None,
            max_queue=None,
            close_timeout=0.2,
            **options,
        )
        return Socket(self._sockets.enter_context(connection))

    def play(self, path="/ws/play/drop/", **options):
        socket = self.open(path, **options)
        socket.receive()
        return socket


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.state = {}
        self.seq = 0
        self.messages = []

    def send(self, kind, **fields):
        self.connection.send(json.dumps({"type": kind, **fields}))

    def receive(self):
        message = json.loads(self.connection.recv(PATIENCE_SECONDS))
        self.messages.append(message)
        if message["type"] == "state":
            self.state = self.state | message
        return message

    def until(self, **fields):
        while any(self.state.get(name) != value for name, value in fields.items()):
            self.receive()
        return self.state

    def command(self, kind, phase):
        self.send(kind)
        return self.until(phase=phase)

    def act(self, *actions):
        for action in actions:
            self.seq += 1
            self.send("input", seq=self.seq, piece=self.state["placed"], action=action)
            self.until(ack=self.seq)
        return self.state

    def place(self, pieces):
        for _ in range(pieces):
            self.act(*plan_for(self.state))
        return self.state

    def close_code(self):
        try:
            while True:
                self.receive()
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code
