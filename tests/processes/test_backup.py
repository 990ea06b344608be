import os
import shutil
import stat
import sys

import pytest

from tests.processes.stores import all_verify, placed_in_sqlite, same_stack, sqlite
from tests.processes.test_releases import on_release
from tests.support.services import ROOT, Blockfall, migrated, program, until


def test_a_backup_taken_during_play_is_restored_after_a_kill(serve, visit, tmp_path):
    server = serve()
    visitor = visit(server)
    ended, going = visitor.play("/ws/play/fall/"), visitor.play("/ws/play/drop/")
    ended.place(3)
    ended.command("end", "over")
    going.send("new", speed="slow")
    going.until(speed="slow")
    at_backup = going.place(2)
    until(lambda: placed_in_sqlite(server, going) == 2)

    copy = tmp_path / "saved.sqlite3"
    assert server.manage("backup", copy).returncode == 0
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert going.place(1)["phase"] == "playing"
    assert "File exists" in server.manage("backup", copy).stderr
    assert "A server is using" in server.manage("restore", copy).stderr
    going.command("end", "over")
    server.kill()

    original = copy.read_bytes()
    assert "What it replaced is in" in server.manage("restore", copy).stdout
    (kept,) = tmp_path.glob("replaced-*")
    assert {"blockfall.sqlite3", "blockfall.sqlite3-wal"} <= {file.name for file in kept.iterdir()}
    assert copy.read_bytes() == original
    server.start()
    (best,) = visitor.get("/me/export.json").json()["bests"]
    assert best["score"] == ended.state["score"]
    assert same_stack(visitor.play().state, at_backup)
    assert all_verify(server)

    # The way that does not work: copying a file over the database of a killed server.
    server.kill()
    shutil.copyfile(copy, tmp_path / "blockfall.sqlite3")
    with (tmp_path / "blockfall.sqlite3").open("r+b") as file:
        file.truncate(3 * 4096)
    refusal = server.manage("serve", "--host", "127.0.0.1").stderr
    assert ("blockfall.sqlite3-wal" in refusal, "`restore FILE`" in refusal) == (True, True)


def test_restore_refuses_what_is_no_backup_and_changes_nothing(tmp_path):
    site = Blockfall(tmp_path / "data")
    (site.data_dir / "blockfall.sqlite3").write_text("precious")
    (tmp_path / "notes").write_text("not a database, but someone's notes")
    with sqlite(Blockfall(tmp_path)) as database:
        database.executescript("""
            CREATE TABLE games_gamesession (id); CREATE TABLE django_migrations (app, name);
            INSERT INTO django_migrations VALUES ('games', '9999_from_the_future');
        """)
    for name, cause in [("notes", "not a database"), ("blockfall.sqlite3", "a newer Blockfall")]:
        (line,) = site.manage("restore", tmp_path / name).stderr.splitlines()
        assert cause in line
    assert (site.data_dir / "blockfall.sqlite3").read_text() == "precious"


@pytest.mark.parametrize("release", ["1.0.0", "1.0.0-night-sqlite"])
def test_a_backup_without_a_key_is_restored_with_word_of_what_that_loses(
    tmp_path, running, visit, release
):
    old, facts = on_release(release, tmp_path / "old")
    new = Blockfall(tmp_path / "new")
    said = new.manage("restore", old.data_dir / "blockfall.sqlite3").stdout
    assert all(words in said for words in ["no secret key", "guests lose", "Accounts keep"])
    shutil.copy(old.data_dir / "secret_key", new.data_dir)
    host = visit(running(new))
    host.cookies["blockfall_device"] = facts["device_cookie"]
    assert host.get(facts["contest"]).status == 200


def test_a_key_in_the_environment_goes_into_a_backup_and_another_is_warned_of(tmp_path):
    old, _ = on_release("1.0.0", tmp_path / "old", BLOCKFALL_SECRET_KEY="the old key")
    assert old.manage("backup", tmp_path / "saved").returncode == 0
    new = Blockfall(tmp_path / "new", BLOCKFALL_SECRET_KEY="another key")
    assert "is not this backup's key" in new.manage("restore", tmp_path / "saved").stdout
    key = new.data_dir / "secret_key"
    assert (key.read_text(), stat.S_IMODE(key.stat().st_mode)) == ("the old key", 0o600)


def test_a_command_that_lacks_the_servers_key_makes_no_backup(serve, tmp_path):
    server, file = serve(BLOCKFALL_SECRET_KEY="from the service's settings"), tmp_path / "saved"
    said = server.manage("backup", file, BLOCKFALL_SECRET_KEY="").stderr
    assert ("the same BLOCKFALL_SECRET_KEY" in said, file.exists()) == (True, False)
    assert server.manage("backup", file).returncode == 0


def test_the_backups_of_a_server_that_ran_before_a_restore_are_not_the_restored_datas(
    tmp_path, running
):
    key = {"BLOCKFALL_SECRET_KEY": "the same on both computers"}
    old, _ = on_release("1.4.0-sqlite", tmp_path / "old", **key)
    saved = old.data_dir / "blockfall.sqlite3"
    new = Blockfall(tmp_path / "new", **key)
    migrated(new.data_dir)
    new.python(
        "from django.utils.timezone import now; from blockfall_site.backups import automatic; "
        "User.objects.create(username='early'); automatic.back_up_if_due(now(), now())"
    )
    (early,) = new.data_dir.glob("backups/*")
    assert new.manage("restore", saved).returncode == 0
    database = new.data_dir / "blockfall.sqlite3"
    restored = database.rename(tmp_path / "aside")
    assert f"`restore {saved}`" in new.refusal()
    restored.replace(database)
    running(new)
    until(lambda: set(new.data_dir.glob("backups/daily-*")) - {early}, "a backup of its own")


def bound_by_permissions():
    """The command. Root runs it without the capabilities that let root ignore a file's mode."""
    command = [sys.executable, ROOT / "manage.py"]
    if os.geteuid():
        return command
    return [program("setpriv", "util-linux"), "--bounding-set=-all", "--inh-caps=-all", *command]


def test_a_folder_that_cannot_be_entered_is_explained_and_stops_no_upgrade(tmp_path, running):
    closed = tmp_path / "closed"
    closed.mkdir(mode=0)
    options = {"command": bound_by_permissions(), "BLOCKFALL_BACKUP_DIR": str(closed)}
    site, _ = on_release("1.4.0-sqlite", tmp_path / "data", **options)
    for command in ["backup", "restore"]:
        (line,) = site.manage(command, closed / "saved").stderr.splitlines()
        assert ("Permission denied" in line, ", so " in line) == (True, True)
    running(site)
    until(lambda: list(site.data_dir.glob("backups/daily-*")), "a backup")
    assert "(Permission denied), so let the user" in site.output
    assert "Traceback" not in site.output
    closed.chmod(0o700)


@pytest.mark.parametrize(("command", "tool"), [("backup", "pg_dump"), ("restore", "pg_restore")])
def test_on_postgresql_it_says_what_to_run_and_what_to_keep(tmp_path, command, tool):
    site = Blockfall(tmp_path)
    url = f"postgres://blockfall@127.0.0.1:{site.port}/games"
    (line,) = site.manage(command, "saved", DATABASE_URL=url).stderr.splitlines()
    assert (tool in line, str(tmp_path / "secret_key") in line) == (True, True)
