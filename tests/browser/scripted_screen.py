"""The real ranking screen, with the test in the server's place and the page's clock held still."""

import json

from playwright.sync_api import expect

from engine import Game, rules_for
from games.play.states import game_fields

BLANK = "." * 10


def standings(scores, up="Cy", *, table=(), turn=1, head_start=0, banked=0, **detail):
    """`scores` is best first, with None for whoever has yet to play."""
    totals = [score for score in scores.values() if score is not None]
    rows = [
        {
            "rank": None if score is None else 1 + sum(other > score for other in totals),
            "name": name,
            "score": score,
            "head_start": 0,
        }
        for name, score in scores.items()
    ]
    notes = [
        {
            "entrant": row["name"],
            "badge": f"colour-{place} mark-{place}",
            "withdrawn": False,
            "played": row["score"],
            "head_starts": 0,
            "play_offs": [],
            "against": row["score"],
            "award": None
            if up
            else {"title": "Neatest builder", "text": "54 pieces in a row without a gap"},
        }
        for place, row in enumerate(rows)
    ]
    well = {"turn": turn, "entrant": up, "head_start": head_start, "banked": banked}
    well |= {"on_phone": False, "ended": False}
    usual = {
        "contest": "1",
        "game": "fall",
        "title": "Block Fall · Standard",
        "stage": "",
        "play_off": False,
        "gathering": False,
        "wells": [well] if up else [],
        "seated": [],
        "waiting": 0,
        "may_join": True,
        "next_player": None,
        "last_turn": None,
        "left_out": [],
        "is_a_crowd": False,
        "party": None,
        "teams": [],
        "teams_tonight": [],
    }
    detail = usual | {"rows": notes, "table": list(table)} | detail
    return {
        "type": "standings",
        "finished": not up,
        "up_next": up,
        "standings": rows,
        "detail": detail,
    }


def frame(**changes):
    usual = {
        "type": "state",
        "turn": 1,
        "phase": "playing",
        "time": 1000,
        "countdown_ms": 0,
        "time_limit": None,
        "piece_limit": None,
        "place": 1,
        "lead": None,
        "rival": None,
    }
    return usual | game_fields(Game(rules_for("fall"), "seed")) | changes


class ScriptedScreen:
    def __init__(self, device, code, *greeting):
        self.page = device.page
        self.greeting = greeting
        self.sockets = []
        self.page.clock.install(time=0)
        self.page.clock.pause_at(600)
        self.page.route_web_socket("**/ws/**", self._connected)
        self.page.goto(f"/tv/{code}/")
        expect(self.page.locator("#ranking li").first).to_be_attached()
        self.page.evaluate("Promise.all([...document.fonts].map((font) => font.load()))")

    def _connected(self, socket):
        self.sockets.append(socket)
        socket.on_message(lambda _: socket.send('{"type": "pong"}'))
        for message in self.greeting:
            socket.send(json.dumps(message))

    def tell(self, *messages):
        for message in messages:
            self.sockets[-1].send(json.dumps(message))
        self.run(16)

    def run(self, milliseconds):
        for _ in range(3):
            self.page.evaluate("0")
        self.page.clock.run_for(milliseconds)

    def texts(self, selector):
        return self.page.locator(selector).filter(visible=True).all_text_contents()
