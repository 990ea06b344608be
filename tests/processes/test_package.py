import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from tests.processes.test_faults import begin_turn
from tests.support.services import ROOT, Blockfall


def install_wheel(folder):
    """Into a new environment that borrows this one's libraries, so that nothing is downloaded."""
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
    return python


def test_the_wheel_runs_a_contest_and_the_admin_away_from_the_checkout(tmp_path, running, visit):
    python = install_wheel(tmp_path)
    server = running(Blockfall(tmp_path / "data", command=[python.with_name("blockfall")]))
    where = server.manage("shell", "-v0", "-c", "import games; print(games.__file__)").stdout
    assert Path(where).is_relative_to(tmp_path)

    host = visit(server)
    contest = host.start_contest()
    begin_turn(host, contest).place(1)
    for _ in range(2):
        host.play(f"/ws{contest}play/").command("end", "over")
    assert "Final results" in host.get(contest).text
    link = re.search(r"/accounts/setup/\S+", server.output)[0]
    host.post(link, username="host", password1="horse cart", password2="horse cart")
    assert (
        "Final standings"
        in host.get(f"/admin/contests/contest/{contest.split('/')[2]}/change/").text
    )
    for file in (ROOT / "static").rglob("*.*"):
        assert host.get(f"/{file.relative_to(ROOT)}").status == 200
    assert host.get("/static/admin/css/base.css").status == 200
