"""A real browser behind a delaying proxy: how soon a key is painted, and where pieces land.

A key is painted if the very next frame shows its move. A piece lands as shown if its last outline
on the page is where the server's replay has it.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from playwright.sync_api import sync_playwright

from benchmarks.hands import Dropper, Slider, stamped
from benchmarks.report import percentile, target
from benchmarks.servers import game_server
from engine import Game, Replay
from tests.support.chromium import Device, launch
from tests.support.proxy import Proxy

JITTER = 0.25
PIECES = 170
# They mostly wait, so a few can share two cores.
AT_ONCE = 3


class Trial(NamedTuple):
    hands: type[Dropper]
    speed: str
    round_trip_ms: int
    lock_waits: bool = True


TRIALS = [
    Trial(hands, speed, round_trip)
    for hands in [Slider, Dropper]
    for speed in ["level 15", "Standard"]
    for round_trip in [0, 80, 200]
]
# It shows that the measure can fail, and what the lock's wait is worth.
CONTROL = Trial(Slider, "level 15", 200, lock_waits=False)

_CLAIM_NO_ROUND_TRIP = """{
    const {send} = WebSocket.prototype;
    WebSocket.prototype.send = function (text) {
        send.call(this, JSON.stringify({...JSON.parse(text), rtt: undefined}));
    };
}"""

# A piece is held to the ghost that its last key drew. A later one may be the server's correction.
# The frame callback is queued after the page's own, so it runs once that frame has been drawn.
_OBSERVE = """() => {
    const well = document.querySelector("#well");
    const shows = () => JSON.parse(well.dataset.shows);
    const landing = ({active, ghost}) => ({...active, y: ghost});
    window.seen = {keys: [], pieces: {}};
    addEventListener("keydown", ({code, timeStamp}) => {
        const before = shows();
        requestAnimationFrame(() => {
            const after = shows();
            const same = after.active && after.placed === before.placed;
            const changes = code === "ArrowDown" ? ["y"] : ["x", "turn"];
            const moved = same && changes.some((by) => after.active[by] !== before.active[by]);
            seen.keys.push([code === "Space" ? !same : moved, performance.now() - timeStamp]);
            if (before.active) seen.pieces[before.placed] = landing(same ? after : before);
        });
    });
    new MutationObserver(() => {
        const now = shows();
        if (now.active) seen.pieces[now.placed] ??= landing(now);
    }).observe(well, {attributeFilter: ["data-shows"]});
}"""

_REACH_LEVEL_15 = """
from games.web.devices import device_in
from tests.support import records, strategy
replay = strategy.well_played(speed="expert", seed="{seed}", pieces=240, gap=20)
assert records.solo_session(device_in({cookies!r}), replay=replay, over=False).level == 15
"""


@dataclass
class Seen:
    painted: list[bool] = field(default_factory=list)
    paint_ms: list[float] = field(default_factory=list)
    as_shown: list[bool] = field(default_factory=list)
    late_keys: int = 0


def _boards(replay: Replay) -> dict[int, list[str]]:
    """The server's board after each number of pieces."""
    game = Game(replay.rules, replay.seed)
    boards = {0: game.board}
    for at, action in [*replay.events, (replay.duration, "left")]:
        while not game.over and game.due <= at:
            game.advance(game.due)
            boards[game.placed] = game.board
        game.apply(at, action)
        boards[game.placed] = game.board
    return boards


def _one_session(browser: Any, server: Any, port: int, trial: Trial, seen: Seen) -> None:
    device = Device(browser, port, "tablet-sideways")
    page = device.page
    if not trial.lock_waits:
        page.add_init_script(_CLAIM_NO_ROUND_TRIP)
    if trial.speed == "level 15":
        page.goto("/tv/")
        cookies = {cookie["name"]: cookie["value"] for cookie in device.context.cookies()}
        server.python(_REACH_LEVEL_15.format(seed=len(seen.as_shown), cookies=cookies))
    page.goto("/")
    if trial.speed == "level 15":
        device.button("Resume").click()
    device.playing().shown()
    page.evaluate(_OBSERVE)
    hands = trial.hands(device, seed=len(seen.as_shown))
    hands.play(PIECES - len(seen.as_shown))
    observed = page.evaluate("seen")
    if device.state["phase"] != "over":
        page.keyboard.press("p")
        device.wait_for(lambda: device.state["phase"] != "playing")
    if device.state["phase"] != "over":
        device.button("End round").click()
        device.button("Yes, end it").click()
    session = device.until(phase="over")["session"]
    replay = page.evaluate(f"fetch('/sessions/{session}/replay.json').then((r) => r.json())")
    device.context.close()

    boards = _boards(Replay.from_dict(replay))
    seen.late_keys += hands.late_keys
    seen.painted += [painted for painted, _ in observed["keys"]]
    seen.paint_ms += [took for painted, took in observed["keys"] if painted]
    seen.as_shown += [
        stamped(boards[int(number)], piece) == boards[int(number) + 1]
        for number, piece in observed["pieces"].items()
        if int(number) + 1 in boards
    ]


def _count(outcomes: list[bool]) -> str:
    return f"{sum(outcomes):,} of {len(outcomes):,} ({sum(outcomes) / len(outcomes):.2%})"


def _measure(server: Any, trial: Trial) -> Seen:
    seen = Seen()
    with sync_playwright() as playwright, Proxy(server.port, trial.round_trip_ms, JITTER) as proxy:
        browser = launch(playwright)
        while len(seen.as_shown) < PIECES:
            _one_session(browser, server, proxy.port, trial, seen)
    print(
        f"{trial.hands.__name__}, {trial.speed}, {trial.round_trip_ms} ms"
        f"{'' if trial.lock_waits else ', with no wait at the lock'}: "
        f"{_count(seen.painted)} keys painted in the next frame "
        f"(p95 {percentile(seen.paint_ms, 0.95):.0f} ms), {seen.late_keys} of them late; "
        f"{_count(seen.as_shown)} pieces landed as shown",
        flush=True,
    )
    return seen


def run() -> bool:
    with game_server() as server, ThreadPoolExecutor(AT_ONCE) as pool:
        control, *results = pool.map(partial(_measure, server), [CONTROL, *TRIALS])
    painted = [each for seen in results for each in seen.painted]
    landed = [each for seen in results for each in seen.as_shown]
    return all(
        [
            target(f"every key painted in the next frame: {_count(painted)}", met=all(painted)),
            target(
                f"99.9% of pieces land as shown: {_count(landed)}",
                met=sum(landed) >= 0.999 * len(landed),
            ),
            target("without the lock's wait, some do not", met=not all(control.as_shown)),
        ]
    )
