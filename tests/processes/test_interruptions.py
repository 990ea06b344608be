"""A backup, a restore or a migration is killed at each of its steps in turn."""

import os
import signal
import sqlite3
import sys
from contextlib import closing
from functools import partial
from itertools import count

import pytest
from django.utils import timezone

from blockfall_site.backups import files, restoring
from blockfall_site.database.sqlite import log_files
from tests.processes.stores import all_verify
from tests.processes.test_releases import on_release
from tests.support.services import Blockfall, PostgreSQL

STEPS = {"open", "os.mkdir", "os.remove", "os.rename", "os.rmdir", "sqlite3.connect"}

# It records one migration, and dies with the next one made but not yet recorded.
DYING_MIGRATE = """
import os, signal
from django.core.management import call_command
from django.db.migrations.recorder import MigrationRecorder as Recorder
record = Recorder.record_applied
def record_once(*arguments):
    Recorder.record_applied = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
    record(*arguments)
Recorder.record_applied = record_once
call_command("migrate", verbosity=0)
"""


def killed_at(step, folder, work):
    """Runs `work` in a child that dies as it is about to touch `folder` for the nth time."""
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in {0, -signal.SIGKILL}
        return bool(status)
    steps = count()

    def die(event, arguments):
        if event in STEPS and str(folder) in str(arguments[0]) and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    try:
        sys.addaudithook(die)
        work()
        os._exit(0)
    finally:
        os._exit(1)


def left_by_a_kill(file, *rows):
    """A database whose rows are only in its log."""
    file.parent.mkdir(parents=True)
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        database.executescript("""
            PRAGMA journal_mode=WAL;
            CREATE TABLE games_gamesession (id); CREATE TABLE django_migrations (app, name);
        """)
        database.executemany("INSERT INTO games_gamesession VALUES (?)", [[row] for row in rows])
        contents = {each: each.read_bytes() for each in [file, *log_files(file)]}
    for each, content in contents.items():
        each.write_bytes(content)
    return file


def rows_in(file):
    with closing(sqlite3.connect(file)) as database:
        return [row for (row,) in database.execute("SELECT id FROM games_gamesession")]


def test_a_backup_is_whole_or_not_there_and_the_next_leaves_no_trace_of_it(tmp_path):
    for step in count():
        database = left_by_a_kill(tmp_path / str(step) / "data" / "db", "a", "b")
        file = tmp_path / str(step) / "saved"
        killed = killed_at(step, tmp_path, partial(files.write, database, file, timezone.now()))
        files.write(database, file.with_name("next"), timezone.now())
        left = {each.name for each in file.parent.iterdir()} - {"data"}
        assert left == {"next", "saved"} or (killed and left == {"next"})
        assert all(rows_in(file.with_name(name)) == ["a", "b"] for name in left)
        if not killed:
            break
    assert step > 4


@pytest.mark.parametrize("opened_meanwhile", [False, True])
def test_a_restore_leaves_the_old_data_and_key_or_the_restored_and_loses_neither(
    tmp_path, settings, opened_meanwhile
):
    backup, outcomes, settings.SECRET_KEY = tmp_path / "saved", [], "restored"
    files.write(left_by_a_kill(tmp_path / "elsewhere" / "db", "restored"), backup, timezone.now())
    for step in count():
        database = left_by_a_kill(tmp_path / str(step) / "db", "old")
        key = database.with_name("secret_key")
        key.write_text("old")
        killed = killed_at(step, tmp_path, partial(restoring.restore, backup, database, key))
        if opened_meanwhile:
            sqlite3.connect(database).close()
        restoring.finish(database, key)
        outcomes += rows_in(database)
        assert key.read_text() == outcomes[-1]
        folders = [each for each in database.parent.iterdir() if each.is_dir()]
        replaced = [(rows_in(each / "db"), (each / key.name).read_text()) for each in folders]
        assert replaced == [(["old"], "old")] * (outcomes[-1] != "old")
        if not killed:
            break
    assert outcomes == sorted(outcomes)
    assert (len(outcomes), outcomes[0], outcomes[-5]) == (step + 1, "old", "restored")


def test_a_server_that_starts_in_the_middle_of_a_restore_finishes_it(tmp_path, running):
    elsewhere, _ = on_release("1.4.0-sqlite", tmp_path / "elsewhere")
    site = Blockfall(tmp_path / "data")
    file, backup = (each.data_dir / "blockfall.sqlite3" for each in [site, elsewhere])
    restore = partial(restoring.restore, backup, file, site.data_dir / "secret_key")
    for step in count():
        assert killed_at(step, tmp_path, restore)
        if any(site.data_dir.glob("*.restoring/checked")):
            break
    assert not file.exists()
    assert all_verify(running(site))


@pytest.mark.parametrize("start", ["a first run", "1.0.0-heats-sqlite", "1.0.0-heats-postgresql"])
def test_a_migration_that_is_killed_is_done_again_by_the_next_start(tmp_path, running, start):
    environment = {"DATABASE_URL": running(PostgreSQL()).url} if "postgresql" in start else {}
    released = start != "a first run"
    site = on_release(start, tmp_path, **environment)[0] if released else Blockfall(tmp_path)
    for _ in range(4 if released else 2):
        assert site.manage("shell", "-c", DYING_MIGRATE).returncode == -signal.SIGKILL
    assert all_verify(running(site)) == released
    # However often a supervisor restarts it, the one copy is that of the untouched database.
    copies = list(tmp_path.glob("backups/before-upgrade-*"))
    assert len(copies) == ("sqlite" in start)
    for copy in copies:
        with closing(sqlite3.connect(copy)) as database:
            query = "SELECT app, max(name) FROM django_migrations GROUP BY app"
            latest = {app: name[:4] for app, name in database.execute(query)}
        assert (latest["games"], latest["contests"]) == ("0006", "0009")
