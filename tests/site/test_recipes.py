"""The files and commands that docs/deployment.md gives an owner."""

import os
import re
import subprocess
import sys

from blockfall_site import __version__
from tests.support.services import ROOT, program


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


def test_systemd_finds_no_fault_with_the_unit_which_is_unprivileged():
    unit = ROOT / "deploy" / "blockfall.service"
    done = run(program("systemd-analyze", "systemd"), "verify", unit)
    assert (done.returncode, unit.name in done.stderr) == (0, False), done.stderr
    assert "\nUser=blockfall\n" in unit.read_text()


def test_the_compose_recipe_can_be_pasted_twice(tmp_path):
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/deployment.md").read_text(), re.DOTALL)
    (recipe,) = [block.partition("docker compose")[0] for block in blocks if "> .env" in block]
    program("openssl", "openssl")
    written = []
    for _ in range(2):
        assert run("sh", "-c", recipe, cwd=tmp_path).returncode == 0
        written.append((tmp_path / ".env").read_text())
    assert re.search(r"^POSTGRES_PASSWORD=\w{32}$", written[0], re.MULTILINE)
    assert (written[1], (tmp_path / ".env").stat().st_mode & 0o777) == (written[0], 0o600)


def test_make_names_the_missing_package_and_is_not_fooled_by_half_an_environment(tmp_path):
    (tmp_path / ".venv" / "bin").mkdir(parents=True)
    (tmp_path / ".venv" / "bin" / "python").symlink_to(sys.executable)
    (tmp_path / "ensurepip.py").write_text("raise ImportError")
    make = [program("make", "make"), "-f", ROOT / "Makefile", f"PYTHON={sys.executable}"]
    done = run(*make, ".venv/bin/pip", cwd=tmp_path, env={"PATH": os.environ["PATH"]})
    assert (done.returncode, "apt install python3-venv" in done.stderr) == (2, True)
    assert "-m venv .venv" in run(*make, "--dry-run", ".venv/bin/pip", cwd=tmp_path).stdout


def test_the_changelog_begins_with_this_version():
    assert (
        re.findall(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text(), re.MULTILINE)[0] == __version__
    )
