"""Real servers for the tests and benchmarks, each on a free loopback port."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import pytest
import redis

ROOT = Path(__file__).resolve().parents[2]
PATIENCE_SECONDS = 30

# A range for each worker, so that nobody takes a port while its server is starting or restarting.
# `make test` has several runs going at once, and gives each its own first port.
_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_FIRST_PORT = int(os.environ.get("FIRST_TEST_PORT", "21000")) + 500 * _WORKER
_PORTS = iter(range(_FIRST_PORT, _FIRST_PORT + 500))


def program(name, package, *also_in):
    """The path of a program. Without it the test is skipped, which CI counts as a failure."""
    search = os.pathsep.join([os.environ["PATH"], *map(str, also_in)])
    return shutil.which(name, path=search) or pytest.skip(
        f"needs {name}: install it, for example with `apt-get install {package}`"
    )


def free_port():
    for port in _PORTS:
        with suppress(OSError), socket.socket() as probe:
            probe.bind(("127.0.0.1", port))
            return port
    raise OSError("there is no free port")


def until(condition, what="the condition", patience=PATIENCE_SECONDS):
    """Wait for another process to get somewhere. The deadline only ends a failing test."""
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


def accepts_connections(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
        return True
    return False


def with_room_for(kibibytes):
    """The command, for a process that cannot write past that point of any file."""
    limit = f'ulimit -Sf {2 * kibibytes}; exec "$@"'
    return ["sh", "-c", limit, "sh", sys.executable, ROOT / "manage.py"]


class Process:
    process = None

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *_):
        self.kill()

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def signal(self, number):
        self.process.send_signal(number)


class Redis(Process):
    def __init__(self):
        self.path = program("redis-server", "redis-server")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen([self.path, *options], stdout=subprocess.DEVNULL)
        until(lambda: accepts_connections(self.port), "Redis")

    def round_keys(self):
        return self.client.keys("*:round:*")


class PostgreSQL(Process):
    def __init__(self, copy_of=None):
        """`copy_of` is another, which has been stopped."""
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self.bin = Path(program("initdb", "postgresql", *debian)).resolve().parent
        self.port = free_port()
        self.url = f"postgres://blockfall@127.0.0.1:{self.port}/postgres"
        self.folder = tempfile.mkdtemp(prefix="blockfall-postgresql-")
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        if copy_of:
            subprocess.run(["cp", "-Rp", f"{copy_of.folder}/.", self.folder], check=True)
        else:
            self._run("initdb", "-U", "blockfall", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")

    def _run(self, name, *arguments):
        command = [self.bin / name, "-D", self.folder, *arguments]
        subprocess.run(command, user=self.user, cwd="/", check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -F"
        self._run("pg_ctl", "start", "-w", "-o", options, "-l", f"{self.folder}/log")

    def stop(self):
        self._run("pg_ctl", "stop", "-m", "fast")

    def kill(self):
        if Path(self.folder, "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "-m", "immediate")
        shutil.rmtree(self.folder)


class Blockfall(Process):
    """The real `serve` command."""

    def __init__(self, data_dir, command=(sys.executable, ROOT / "manage.py"), **environment):
        self.data_dir = Path(data_dir)
        self.data_dir.mkdir(exist_ok=True)
        self.command = command
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.data_dir / f"serve-{self.port}.log"
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("BLOCKFALL_", "DJANGO_", "DATABASE_URL", "REDIS_URL"))
        }
        self.environment = inherited | {"BLOCKFALL_DATA_DIR": str(data_dir), **environment}

    @property
    def output(self):
        return self.log.read_text()

    def start(self):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--host", "127.0.0.1", "--port", str(self.port)],
                env=self.environment,
                cwd=self.data_dir,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        # It may have every migration to run, on cores that it shares with eight other workers.
        until(
            lambda: "Ctrl+C" in self.output or self.process.poll() is not None,
            "the server",
            patience=4 * PATIENCE_SECONDS,
        )
        assert self.process.poll() is None, self.output

    def terminate(self):
        self.signal(signal.SIGTERM)
        return self.process.wait(PATIENCE_SECONDS)

    def manage(self, *arguments, **environment):
        return subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.environment | environment,
            cwd=self.data_dir,
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )

    def refusal(self, **environment):
        """The one line with which `serve` declines to start."""
        done = self.manage("serve", "--host", "127.0.0.1", "--port", self.port, **environment)
        assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
        return done.stderr

    def python(self, code):
        """Run code against this server's database, and give what it prints."""
        done = self.manage("shell", "-v0", "-c", code, PYTHONPATH=str(ROOT))
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()


class SkippingCounts(Blockfall):
    """A server whose three-second counts a test can end when it has seen enough of them."""

    def __init__(self, data_dir, **environment):
        command = [sys.executable, "-m", "tests.support.skipping_counts"]
        super().__init__(data_dir, command, PYTHONPATH=str(ROOT), **environment)

    def end_counts(self):
        self.signal(signal.SIGUSR1)

    @contextmanager
    def minding_silence(self):
        """Meanwhile it pauses the game of a page that falls silent, as the real server does."""
        file = self.data_dir / "minds-silence"
        file.touch()
        self.signal(signal.SIGUSR2)
        try:
            yield
        finally:
            file.unlink()
            self.signal(signal.SIGUSR2)


def migrate(folder):
    done = Blockfall(folder).manage("migrate")
    assert done.returncode == 0, done.stderr


@cache
def _empty_database():
    # `make test` makes one for all of its workers.
    if made := os.environ.get("EMPTY_TEST_DATABASE"):
        return Path(made).read_bytes()
    with tempfile.TemporaryDirectory() as folder:
        migrate(folder)
        return Path(folder, "blockfall.sqlite3").read_bytes()


def migrated(folder):
    """A data folder past its first run, which is half of the time that a server takes to start."""
    folder.mkdir(exist_ok=True)
    if not (database := folder / "blockfall.sqlite3").exists():
        database.write_bytes(_empty_database())
    return folder
