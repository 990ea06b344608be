"""A real browser that reaches the server as a tablet on the home network would."""

import json
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support import words
from tests.support.services import program
from tests.support.strategy import plan_for

# Unlike localhost this is not a secure context, so it has no clipboard, wake lock and the like.
HOST = "tablet.local"
# The first has no window around the page, and opens one for far less.
_BUILDS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]

VIEWPORTS = {
    "phone": (320, 568),
    "phone-sideways": (568, 320),
    "tablet": (820, 1180),
    "tablet-sideways": (1180, 820),
    "laptop": (1440, 800),
    "television": (1920, 1080),
    "television-720": (1280, 720),
}

_WATCH = """(selector) => {
    function look() {
        for (const each of document.querySelectorAll(selector)) {
            const text = each.textContent.trim();
            if (text && each.checkVisibility() && !watched.includes(text)) watched.push(text);
        }
    }
    window.watcher?.disconnect();
    [window.watched, window.watcher] = [[], new MutationObserver(look)];
    const changes = {subtree: true, childList: true, attributes: true, characterData: true};
    watcher.observe(document, changes);
    look();
}"""

expect.set_options(timeout=20_000)


def launch(playwright):
    found = next(filter(None, map(shutil.which, _BUILDS)), None)
    return playwright.chromium.launch(
        executable_path=found or program("chromium", "chromium"),
        args=[
            "--host-resolver-rules=MAP *.local 127.0.0.1, MAP * ~NOTFOUND",
            "--no-proxy-server",
            "--disable-gpu",
        ],
    )


class Device:
    """One browser with its own cookies. It listens in on the socket to know the server's state."""

    # The tests set it. The benchmarks measure the pages as they are.
    init_script = ""

    def __init__(self, browser, port, viewport="tablet", *, touch=True, scheme="http", **options):
        self.language = options.get("locale", "en").split("-")[0]
        width, height = VIEWPORTS[viewport]
        self.context = browser.new_context(
            base_url=f"{scheme}://{HOST}:{port}",
            viewport={"width": width, "height": height},
            has_touch=touch,
            **options,
        )
        self.context.set_default_timeout(20_000)
        if self.init_script:
            self.context.add_init_script(self.init_script)
        self.page = self.context.new_page()
        self.state = {}
        self.result = None
        self.sent = []
        self.problems = []
        self.end_counts = lambda: None
        self.page.on("websocket", self._listen)
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("console", self._note_policy_violation)

    def _listen(self, socket):
        if "/ws/tv/" in socket.url and "/tv/" not in self.page.url:
            return  # That of the screen in a frame.
        self._last_seq = 0
        socket.on("framesent", lambda text: self._note_sent(json.loads(text)))
        socket.on("framereceived", lambda text: self._merge(json.loads(text)))

    def _note_sent(self, message):
        self.sent.append(message)
        self._last_seq = message.get("seq", self._last_seq)

    def _merge(self, message):
        if message["type"] == "state":
            self.state = self.state | message
            if self.state.get("phase") == "over":
                self.result = self.state
            elif self.state.get("phase") in {"countdown", "playing"}:
                self.result = None

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.problems.append(message.text)

    @property
    def actions(self):
        return [message["action"] for message in self.sent if message["type"] == "input"]

    def say(self, english, **values):
        """In this browser's language."""
        message = words.say(self.language, english)
        return message % values if values else message

    def button(self, name, **values):
        return self.page.get_by_role("button", name=self.say(name, **values), exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=self.say(name), exact=True)

    def box(self, label, **values):
        return self.page.get_by_label(self.say(label, **values), exact=True)

    def follow(self, link):
        """A click alone does not wait for the next page's scripts, or even for all its markup."""
        link.click()
        self.page.wait_for_load_state()

    def resize(self, viewport):
        width, height = VIEWPORTS[viewport]
        self.page.set_viewport_size({"width": width, "height": height})

    def wait_for(self, condition, what="the condition"):
        # Each look costs a trip to the browser, so a long wait makes fewer of them.
        for rest_ms in [5] * 4 + [15] * 8 + [50] * 600:
            if condition():
                return
            self.page.wait_for_timeout(rest_ms)
        sent = [message for message in self.sent if message["type"] != "ping"][-3:]
        raise AssertionError(f"gave up waiting for {what}, after {sent}, in state {self.state}")

    @contextmanager
    def glimpsing(self, selector, words=""):
        """Expects something that shows too briefly for a busy machine to be sure of looking.

        The page itself watches for it. Afterwards the list has each text that showed there.
        """
        texts = []
        self.page.evaluate(_WATCH, selector)
        yield texts

        def has_shown():
            texts[:] = self.page.evaluate("watched")
            return any(words in text for text in texts)

        self.wait_for(has_shown, f"{words!r} in {selector}")
        self.page.evaluate("watcher.disconnect()")

    def until(self, **fields):
        self.wait_for(lambda: all(self.state.get(k) == v for k, v in fields.items()), fields)
        return self.state

    def over(self):
        """Gives the session's last state, which the next turn's replaces within two seconds."""
        self.wait_for(lambda: self.result, "the result")
        return self.result

    def end_turn(self):
        """Ends the turn by its button, answers the question, and gives the result."""
        self.button("End my turn").click()
        yes = self.button("Yes, end it")
        expect(yes).to_be_visible()
        expect(yes).not_to_have_css("pointer-events", "none")
        # One event, since a busy machine can part a press from its release and lose the click.
        yes.dispatch_event("click")
        return self.over()

    def playing(self):
        """Wait until the page itself takes input, skipping the count if the server can."""
        self.wait_for(lambda: self.state.get("phase") in {"countdown", "playing"}, "play")
        if self.state["phase"] == "countdown":
            self.end_counts()
        self.until(phase="playing")
        # Not a count, so that a failure says what the panel says.
        expect(self.page.locator("[data-panel]:not([hidden])")).to_have_text([])
        return self

    def play(self, path="/"):
        self.state = {}
        self.page.goto(path)
        return self.playing()

    def shown(self):
        """What the well has painted: `active`, `ghost` and `placed`, or None."""
        self.page.evaluate("new Promise(requestAnimationFrame)")
        return json.loads(self.page.get_attribute("#well", "data-shows") or "null")

    def settle(self):
        """Wait until the server has answered every input."""
        self.page.evaluate("new Promise(requestAnimationFrame)")
        self.wait_for(lambda: self.state["ack"] >= self._last_seq, "the last answer")
        return self.state

    def drop(self):
        """Press Space until a piece has dropped: the page ignores one that comes too soon."""
        placed = self.state["placed"]
        while self.state["placed"] == placed and self.state["phase"] == "playing":
            # Only drops count: word of the moves before this one may still be on its way.
            drops = self.actions.count("hard_drop")
            self.page.keyboard.press("Space")
            self.page.wait_for_timeout(30)
            if self.actions.count("hard_drop") > drops:
                self.wait_for(lambda: self.result or self.state["placed"] > placed, "the drop")

    def place(self, pieces):
        for _ in range(pieces):
            for action in plan_for(self.state)[:-1]:
                self.page.keyboard.press(KEYS[action])
            self.drop()

    def top_out(self):
        while self.state["phase"] == "playing":
            self.drop()
        return self.over()


KEYS = {
    "left": "ArrowLeft",
    "right": "ArrowRight",
    "rotate_cw": "ArrowUp",
    "rotate_ccw": "z",
    "soft_drop": "ArrowDown",
    "hard_drop": "Space",
    "hold": "c",
}
