"""The cost of an input, a checkpoint and a save, in a usual session and one ten times as long."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.services import ROOT, Blockfall, Redis


def run() -> bool:
    # In a process of its own, because Django can be set up only once in each.
    with tempfile.TemporaryDirectory() as folder, Redis() as redis:
        site = Blockfall(Path(folder), REDIS_URL=redis.url)
        site.manage("migrate")
        code = "from benchmarks.long_sessions_in_django import main; main()"
        command = [sys.executable, "manage.py", "shell", "-v0", "-c", code]
        return subprocess.run(command, cwd=ROOT, env=site.environment, check=False).returncode == 0
