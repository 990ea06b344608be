import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tests.support.remote import Visitor
from tests.support.services import ROOT, Blockfall, Redis, accepts_connections, free_port, until


@contextmanager
def game_server(**changes: str) -> Iterator[Any]:
    """`serve` with Redis on and SQLite behind it, unless `changes` say otherwise."""
    with tempfile.TemporaryDirectory() as folder, Redis() as redis:
        settings = {"REDIS_URL": redis.url, "BLOCKFALL_SOCKETS_PER_ADDRESS": "0"}
        with Blockfall(folder, **settings | changes) as server:
            yield server


@contextmanager
def echo_server() -> Iterator[tuple[int, int]]:
    """Gives its port and its process id."""
    port = free_port()
    command = ["daphne", "-v0", "-b", "127.0.0.1", "-p", str(port), "benchmarks.echo:application"]
    with subprocess.Popen([sys.executable, "-m", *command], cwd=ROOT) as process:
        try:
            until(lambda: accepts_connections(port))
            yield port, process.pid
        finally:
            process.kill()


def device_cookies(server: Any, count: int) -> list[str]:
    return [Visitor(server).cookie_header for _ in range(count)]
