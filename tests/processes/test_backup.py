from tests.processes.stores import all_verify, placed_in_sqlite, same_stack
from tests.support.services import Blockfall, until


def test_a_backup_taken_during_play_restores_to_a_working_server(serve, running, visit, tmp_path):
    server = serve()
    visitor = visit(server)
    ended, going = visitor.play("/ws/play/fall/"), visitor.play("/ws/play/drop/")
    ended.place(3)
    ended.command("end", "over")
    going.send("new", speed="slow")
    going.until(speed="slow")
    at_backup = going.place(2)
    until(lambda: placed_in_sqlite(server, going) == 2)

    elsewhere = tmp_path / "restored"
    elsewhere.mkdir()
    copy = elsewhere / "blockfall.sqlite3"
    assert server.manage("backup", copy).returncode == 0
    assert going.place(1)["phase"] == "playing"
    assert "File exists" in server.manage("backup", copy).stderr

    key = (server.data_dir / "secret_key").read_text()
    visitor.server = running(Blockfall(elsewhere, BLOCKFALL_SECRET_KEY=key))
    assert visitor.get("/me/export.json").json()["bests"][0]["score"] == ended.state["score"]
    assert same_stack(visitor.play().state, at_backup)
    assert all_verify(visitor.server)
