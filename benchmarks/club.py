"""Whether a club's pages and set-up stay quick with ten times the nights of a keen one."""

import json
import time
from statistics import median
from typing import Any

from benchmarks.report import target
from benchmarks.servers import game_server
from tests.support.remote import Visitor

# Members, nights, and days on which each member has played the day's round.
SIZES = {"small": (8, 3, 7), "large": (200, 500, 730)}
PAGE_SECONDS = 0.3
_FILL = "from benchmarks import club_rows; print(club_rows.fill({name!r}, *{size}))"
_COUNT = "from benchmarks import club_rows; print(club_rows.queries({name!r}, {pages!r}))"


def _slowest(server: Any, name: str, pages: dict[str, Any]) -> dict[str, float]:
    owner, seconds = Visitor(server), {}
    owner.post("/accounts/login/", username=name, password="correct horse")
    for title, (path, form) in pages.items():
        times = []
        for _ in range(7):
            start = time.perf_counter()
            reply = owner.post(path, **form) if form else owner.get(path)
            times.append(time.perf_counter() - start)
            assert reply.status in {200, 302}, title
        print(f"{name}, {title}: {times[0]:.3f} s at first, then {median(times[1:]):.3f} s")
        seconds[title] = max(times[0], median(times[1:]))
    return seconds


def run() -> bool:
    seconds, queries = {}, {}
    with game_server() as server:
        for name, size in SIZES.items():
            filled = server.python(_FILL.format(name=name, size=size))
            pages = json.loads(filled)
            queries[name] = json.loads(server.python(_COUNT.format(name=name, pages=pages)))
            seconds[name] = _slowest(server, name, pages)
            print(f"{name}, queries: {queries[name]}", flush=True)
    slowest = max(seconds["large"].values())
    more = [page for page, count in queries["large"].items() if count > queries["small"][page]]
    quick = target(
        f"the slowest takes {slowest:.2f} s; under {PAGE_SECONDS}", met=slowest < PAGE_SECONDS
    )
    return target(f"no page takes more queries than a small club's: {more}", met=not more) and quick
