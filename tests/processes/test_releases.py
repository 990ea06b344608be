"""What a release stored opens in every later one. Add a dump for each release; change none."""

import json

import pytest

from tests.processes.stores import all_verify, sqlite
from tests.support.services import ROOT, Blockfall

RELEASES = sorted((ROOT / "tests" / "data" / "releases").glob("*.sql"))


@pytest.mark.parametrize("dump", RELEASES, ids=lambda path: path.stem)
def test_a_released_database_opens_whole(tmp_path, running, visit, dump):
    facts = json.loads(dump.with_suffix(".json").read_text())
    server = Blockfall(tmp_path, BLOCKFALL_SECRET_KEY=facts["secret_key"])
    with sqlite(server) as database:
        database.executescript(dump.read_text())
        # Otherwise the contest and the unfinished round would expire as the dump ages.
        database.execute("UPDATE contests_contest SET touched_at = datetime()")
        database.execute("UPDATE games_gamesession SET saved_at = datetime()")
    visitor = visit(running(server))
    visitor.cookies["blockfall_device"] = facts["device_cookie"]

    assert all_verify(server)
    assert visitor.post("/accounts/login/", **facts["account"]).status == 302
    export = visitor.get("/me/export.json").json()
    assert export["bests"] == facts["bests"]
    assert visitor.get(f"/sessions/{export['sessions'][0]['id']}/").status == 200
    summary = visitor.get(f"{facts['contest']}standings.json").json()
    assert summary == summary | facts["standings"]
    for path, stored in facts["unfinished"].items():
        socket = visitor.play(path)
        assert socket.state == socket.state | stored
        socket.command("end", "over")
    assert all_verify(server)
