import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from blockfall_site import __version__
from tests.processes.test_faults import begin_turn
from tests.processes.test_releases import check_everything_is_there, on_release
from tests.support.services import ROOT, Blockfall, until


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """In a new environment that borrows this one's libraries, so that nothing is downloaded."""
    folder = tmp_path_factory.mktemp("wheel")
    pip = [sys.executable, "-m", "pip", "--quiet"]
    offline = ["--no-index", "--no-deps"]
    subprocess.run(
        [*pip, "wheel", *offline, "--no-build-isolation", "-w", folder, ROOT], check=True
    )
    venv.create(folder / "env")
    libraries = next((folder / "env").glob("lib/*/site-packages"))
    (libraries / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    python = folder / "env" / "bin" / "python"
    subprocess.run(
        [*pip, "--python", python, "install", *offline, *folder.glob("*.whl")], check=True
    )
    return python.with_name("blockfall")


def test_the_wheel_runs_a_contest_and_the_admin_away_from_the_checkout(
    installed, tmp_path, running, visit
):
    server = running(Blockfall(tmp_path, command=[installed]))
    assert server.manage("--version").stdout == f"Blockfall {__version__}\n"
    assert f"Blockfall {__version__} is running" in server.output
    where = server.manage("shell", "-v0", "-c", "import games; print(games.__file__)").stdout
    assert Path(where).is_relative_to(installed.parents[1])

    host = visit(server)
    contest = host.start_contest()
    begin_turn(host, contest).place(1)
    for _ in range(2):
        host.play(f"/ws{contest}play/").command("end", "over")
    assert "Ana</bdi> wins" in host.get(contest).text
    link = re.search(r"/accounts/setup/\S+", server.output)[0]
    host.post(link, username="host", password1="horse cart", password2="horse cart")
    assert (
        "Final standings"
        in host.get(f"/admin/contests/contest/{contest.split('/')[2]}/change/").text
    )
    for file in (ROOT / "static").rglob("*.*"):
        assert host.get(f"/{file.relative_to(ROOT)}").status == 200
    assert host.get("/static/admin/css/base.css").status == 200


def test_the_first_releases_data_is_upgraded_and_moved_in_one_automatic_backup(
    installed, tmp_path, running, visit
):
    old, facts = on_release("1.0.0", tmp_path / "old", command=[installed])
    guest = visit(running(old))
    (backup,) = until(lambda: list(old.data_dir.glob("backups/daily-*")))
    assert len(list(old.data_dir.glob("backups/before-upgrade-*"))) == 1
    played = guest.play()
    played.place(3)
    played.command("end", "over")
    assert old.terminate() == 0
    backup.unlink()
    old.start()
    (backup,) = until(lambda: list(old.data_dir.glob("backups/daily-*")))
    old.kill()

    guest.server = new = Blockfall(tmp_path / "new", command=[installed])
    assert new.manage("restore", backup).stdout.startswith("Restored")
    running(new)
    (best,) = guest.get("/me/export.json").json()["bests"]
    assert best["score"] == played.state["score"]
    check_everything_is_there(new, facts, visit)
