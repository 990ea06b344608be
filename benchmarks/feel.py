"""A real browser behind a delaying proxy: how soon a key is painted, and where pieces land."""

from dataclasses import dataclass, field
from statistics import mean
from typing import Any, NamedTuple

from playwright.sync_api import sync_playwright

from benchmarks.report import percentile, target
from benchmarks.servers import game_server
from engine import Game, Replay
from engine.well import HIDDEN_ROWS, Well
from tests.support.chromium import KEYS, Device, launch
from tests.support.proxy import Proxy
from tests.support.strategy import plan

JITTER = 0.25


class Trial(NamedTuple):
    pace: str
    round_trip_ms: int
    pieces: int
    key_gap_ms: int = 125


TARGET_TRIAL = Trial("Standard", 200, 200)
TRIALS = [
    *(Trial("Standard", round_trip, 200) for round_trip in [0, 50, 200]),
    *(Trial("level 15", round_trip, 100) for round_trip in [0, 50, 200]),
    # Hands this slow are still steering when the piece lands, which is when delay tells.
    Trial("level 15", 200, 50, key_gap_ms=350),
]

# Its frame callback is queued after the page's own, so it runs once that frame has been drawn.
_OBSERVE = """() => {
    const well = document.querySelector("#well");
    const shows = () => JSON.parse(well.dataset.shows);
    const steering = ({active, placed}) => `${placed} ${active?.x} ${active?.turn}`;
    window.seen = {keys: [], pieces: {}};
    addEventListener("keydown", (event) => {
        const before = steering(shows());
        requestAnimationFrame(() =>
            seen.keys.push([steering(shows()) !== before, performance.now() - event.timeStamp]));
    });
    new MutationObserver(() => {
        const {active, ghost, placed} = shows();
        if (active) seen.pieces[placed] = {...active, y: ghost};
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


def _stamped(board: list[str], piece: dict[str, Any]) -> list[str] | None:
    well = Well(board)
    if not well.fits(**piece):
        return None
    well.add(**piece)
    return well.rows[HIDDEN_ROWS:]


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


def _play(device: Any, pieces: int, key_gap_ms: int) -> None:
    """Like a person, it goes by the screen and does not wait for the server between pieces."""
    board, goal = device.state["board"], device.state["placed"] + pieces
    while device.state["phase"] == "playing" and device.state["placed"] < goal:
        shown = device.shown()
        if shown["placed"] == device.state["placed"]:
            board = device.state["board"]
        for action in plan(board, shown["active"]) if shown["active"] else []:
            # The two calls that follow take up the other 25 ms.
            device.page.wait_for_timeout(key_gap_ms - 25)
            now = device.shown()
            if now["placed"] != shown["placed"] or not now["active"]:
                break
            device.page.keyboard.press(KEYS[action])
            if action == "hard_drop":
                board = _stamped(board, now["active"] | {"y": now["ghost"]}) or board


def _one_session(browser: Any, server: Any, port: int, trial: Trial, seen: Seen) -> None:
    device = Device(browser, port, "tablet-sideways")
    page = device.page
    if trial.pace == "level 15":
        page.goto("/tv/")
        cookies = {cookie["name"]: cookie["value"] for cookie in device.context.cookies()}
        server.python(_REACH_LEVEL_15.format(seed=len(seen.as_shown), cookies=cookies))
    page.goto("/")
    if trial.pace == "level 15":
        device.button("Resume").click()
    device.playing().shown()
    page.evaluate(_OBSERVE)
    _play(device, trial.pieces - len(seen.as_shown), trial.key_gap_ms)
    observed = page.evaluate("seen")
    if device.state["phase"] != "over":
        page.keyboard.press("p")
        device.button("End round").click()
        device.button("Yes, end it").click()
    session = device.until(phase="over")["session"]
    replay = page.evaluate(f"fetch('/sessions/{session}/replay.json').then((r) => r.json())")
    device.context.close()

    boards = _boards(Replay.from_dict(replay))
    seen.painted += [painted for painted, _ in observed["keys"]]
    seen.paint_ms += [took for painted, took in observed["keys"] if painted]
    seen.as_shown += [
        _stamped(boards[int(number)], piece) == boards[int(number) + 1]
        for number, piece in observed["pieces"].items()
        if int(number) + 1 in boards
    ]


def _shares(browser: Any, server: Any, trial: Trial) -> tuple[float, float]:
    """Of keys painted in the next frame, and of pieces that landed as shown."""
    seen = Seen()
    with Proxy(server.port, trial.round_trip_ms, JITTER) as proxy:
        while len(seen.as_shown) < trial.pieces:
            _one_session(browser, server, proxy.port, trial, seen)
    painted, landed = mean(seen.painted), mean(seen.as_shown)
    print(
        f"{trial.pace}, {trial.round_trip_ms} ms, a key each {trial.key_gap_ms} ms: "
        f"{painted:.1%} of {len(seen.painted)} keys painted in the next frame "
        f"(p50 {percentile(seen.paint_ms, 0.5):.0f} ms, "
        f"p95 {percentile(seen.paint_ms, 0.95):.0f} ms); "
        f"{landed:.1%} of {len(seen.as_shown)} pieces landed as shown",
        flush=True,
    )
    return painted, landed


def run() -> bool:
    with game_server() as server, sync_playwright() as playwright:
        browser = launch(playwright)
        results = {trial: _shares(browser, server, trial) for trial in TRIALS}
    painted, landed = results[TARGET_TRIAL]
    return target(
        "at 200 ms on Standard, 95% painted in the next frame and 99% landed as shown",
        met=painted >= 0.95 and landed >= 0.99,
    )
