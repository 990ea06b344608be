"""The real play page, with the test in the server's place and the page's clock held still.

Timings of a few milliseconds cannot be checked against a real clock without being flaky.
"""

import json

from playwright.sync_api import expect

from engine import Game, rules_for
from games.play.states import game_fields


class ScriptedPlay:
    def __init__(self, device, path="/drop/", game=None):
        self.device = device
        self.page = device.page
        self.game = game or Game(rules_for("drop" if "drop" in path else "fall"), "seed")
        self.received = []
        self.socket = None
        self.page.clock.install(time=0)
        self.page.clock.pause_at(600)
        self.page.route_web_socket("**/ws/**", self._connected)
        self.page.goto(path)
        expect(device.button("Pause")).to_be_enabled()
        self.run(20)

    def _connected(self, socket):
        self.socket = socket
        socket.on_message(self._hear)
        rules = self.game.rules
        first = {"session": "1", "game": rules.game, "speed": rules.speed, "steady": False}
        self._send(first | {"phase": "playing", "ack": 0, "reason": None, "lease": "a"})

    def _hear(self, text):
        self.received.append(json.loads(text))
        if self.received[-1]["type"] == "ping":
            self.socket.send('{"type": "pong"}')

    def _send(self, fields):
        self.socket.send(json.dumps({"type": "state", **game_fields(self.game), **fields}))

    def tell(self, **fields):
        self._send(fields)
        self._round_trip()

    def _round_trip(self):
        for _ in range(3):
            self.page.evaluate("0")

    def run(self, milliseconds):
        self.page.clock.run_for(milliseconds)
        self._round_trip()

    def click(self, target):
        """And let the guard against a double tap run out."""
        (self.device.button(target) if isinstance(target, str) else target).click()
        self.run(450)

    @property
    def commands(self):
        self._round_trip()
        return [each["type"] for each in self.received if each["type"] not in {"ping", "input"}]

    @property
    def inputs(self):
        self._round_trip()
        return [message for message in self.received if message["type"] == "input"]

    @property
    def actions(self):
        return [message["action"] for message in self.inputs]

    def shown_next_frame(self):
        self.run(16)
        return json.loads(self.page.get_attribute("#well", "data-shows"))

    def colour_at(self, column, row):
        return self.page.evaluate(
            """([column, row]) => {
                const well = document.querySelector("#well"), cell = well.width / 10;
                const [x, y] = [(column + 0.2) * cell, (row + 0.5) * cell];
                return [...well.getContext("2d").getImageData(x, y, 1, 1).data];
            }""",
            [column, row],
        )


def hammer(device, target):
    """Tap it five times a second for two seconds, on a page whose clock is held still."""
    box = target.bounding_box()
    for _ in range(10):
        device.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        device.page.clock.run_for(200)
