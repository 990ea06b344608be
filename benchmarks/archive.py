"""The admin, `/me/` and backups over 200,000 sessions, while 100 games are played."""

import asyncio
import html
import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from statistics import median
from typing import Any

import psutil

from benchmarks.bots import crowd, measure
from benchmarks.load import FRAME_MS
from benchmarks.report import target
from benchmarks.servers import device_cookies, game_server
from tests.support.remote import Visitor
from tests.support.services import ROOT, PostgreSQL

SESSIONS, GAMES = 200_000, 100
PAGE_SECONDS, MOST_MEGABYTES = 0.5, 100
_PASSWORD = "correct horse"
_LIST = "/admin/games/gamesession/"
_PAGES = {
    "overview": "/admin/",
    "list": _LIST,
    "its page 2,000": f"{_LIST}?p=2000",
    "filtered": f"{_LIST}?game__exact=drop&state=ended",
    "search for a player": f"{_LIST}?q=keen",
    "search for part of a name": f"{_LIST}?q=riend+12",
    "search for guests": f"{_LIST}?q=guest",
    "sort by score": f"{_LIST}?o=-4",
    "sort by state": f"{_LIST}?o=3",
}
_ALL = {"select_across": "1", "_selected_action": "0" * 32}

_WAIT_FOR_DELETION = """
import time
from games.models import Player
while Player.objects.filter(deleted=True).exists():
    time.sleep(0.2)
"""


def _signed_in(server: Any, name: str) -> Any:
    visitor = Visitor(server)
    assert visitor.post("/accounts/login/", username=name, password=_PASSWORD).status == 302
    return visitor


def _browse(admin: Any, player: Any, took: dict[str, float]) -> None:
    pages = {name: (admin, path) for name, path in _PAGES.items()}
    for name, (visitor, path) in (pages | {"/me/, 5,000 rounds": (player, "/me/")}).items():
        times = []
        for _ in range(5):
            start = time.perf_counter()
            assert visitor.get(path).status == 200, path
            times.append(time.perf_counter() - start)
        took[name] = median(times)


def _export(admin: Any) -> None:
    assert admin.post(_LIST, action="export_csv", **_ALL).text.count("\n") > SESSIONS


def _verify(admin: Any) -> None:
    reply = admin.post(_LIST, action="verify", **_ALL)
    while reply.status == 200:
        fields = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', reply.text)
        reply = admin.post(_LIST, **{name: html.unescape(value) for name, value in fields})
    assert re.search(r"Verified: 200,\d{3} ", admin.get(_LIST).text)


def _back_up_in_the_server(admin: Any) -> None:
    """The daily backup is the same work, on a thread like this request's."""
    assert admin.post("/admin/back-up/").status == 302
    assert "Backed up to" in admin.get("/admin/").text


def _back_up_by_command(server: Any) -> None:
    assert server.manage("backup", server.data_dir / "saved.sqlite3").returncode == 0


def _delete(player: Any) -> None:
    assert player.post("/accounts/delete/", password=_PASSWORD).status == 302
    player.server.python(_WAIT_FOR_DELETION)


@contextmanager
def _peak_growth(pid: int) -> Iterator[list[float]]:
    """Gives a list of the megabytes that the process has added, sampled ten times a second."""
    process, done, samples = psutil.Process(pid), threading.Event(), [0.0]
    before = process.memory_info().rss

    def watch() -> None:
        while not done.wait(0.1):
            samples.append((process.memory_info().rss - before) / 1e6)

    threading.Thread(target=watch, daemon=True).start()
    yield samples
    done.set()


async def _measure(server: Any) -> bool:
    admin, took = _signed_in(server, "admin"), dict[str, float]()
    tasks: dict[str, Callable[[], None]] = {
        "pages": partial(_browse, admin, _signed_in(server, "keen"), took),
        "CSV of all": partial(_export, admin),
        "Verify of all": partial(_verify, admin),
        "deleting 20,000 rounds": partial(_delete, _signed_in(server, "keenest")),
    }
    if "DATABASE_URL" not in server.environment:
        tasks = {
            "backup in the server": partial(_back_up_in_the_server, admin),
            "backup by command": partial(_back_up_by_command, server),
        } | tasks
    p99s, growths, pid = [], [], server.process.pid
    async with crowd(server.port, device_cookies(server, GAMES), 10) as tally:
        for name, task in tasks.items():
            start = time.perf_counter()
            with _peak_growth(pid) as growth:
                games = await measure(tally, pid, asyncio.to_thread(task))
            p99s.append(games.p99_ms)
            growths.append(max(growth))
            print(f"{name}: {time.perf_counter() - start:.1f} s, {max(growth):.0f} MB; {games}")
    print("; ".join(f"{name} {seconds:.2f} s" for name, seconds in took.items()), flush=True)
    return all(
        [
            target(f"each page in under {PAGE_SECONDS} s", met=max(took.values()) < PAGE_SECONDS),
            target(f"nothing adds {MOST_MEGABYTES} MB", met=max(growths) < MOST_MEGABYTES),
            target(f"p99 stays under {FRAME_MS} ms throughout", met=max(p99s) < FRAME_MS),
        ]
    )


def _on(database: str, **settings: str) -> bool:
    print(database, flush=True)
    with game_server(**settings) as server:
        code = f"from benchmarks.archive_rows import fill; fill({SESSIONS})"
        command = [sys.executable, "manage.py", "shell", "-v0", "-c", code]
        subprocess.run(command, cwd=ROOT, env=server.environment, check=True)
        return asyncio.run(_measure(server))


def run() -> bool:
    on_sqlite = _on("SQLite")
    with PostgreSQL() as postgresql:
        return _on("PostgreSQL", DATABASE_URL=postgresql.url) and on_sqlite
