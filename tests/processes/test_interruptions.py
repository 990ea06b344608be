"""A backup, a restore or a migration is killed at each of its steps in turn."""

import os
import signal
import sqlite3
import sys
from contextlib import closing
from itertools import count

import psycopg
import pytest

from blockfall_site import backups, data_folder
from tests.processes.stores import all_verify, sqlite
from tests.processes.test_releases import RELEASES, made_just_now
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
        files = {each: each.read_bytes() for each in [file, *data_folder.leftovers(file)]}
    for each, content in files.items():
        each.write_bytes(content)
    return file


def rows_in(file):
    with closing(sqlite3.connect(file)) as database:
        return [row for (row,) in database.execute("SELECT id FROM games_gamesession")]


def test_a_backup_is_whole_or_not_there_and_can_be_tried_again(tmp_path):
    for step in count():
        database = left_by_a_kill(tmp_path / str(step) / "data" / "db", "a", "b")
        file = tmp_path / str(step) / "saved"
        killed = killed_at(step, tmp_path, lambda: backups.back_up(database, file))  # noqa: B023
        if not file.exists():
            backups.back_up(database, file)
        assert rows_in(file) == ["a", "b"]
        assert {each.name for each in file.parent.iterdir()} == {"data", "saved"}
        if not killed:
            break
    assert step > 4


@pytest.mark.parametrize("opened_meanwhile", [False, True])
def test_a_restore_leaves_the_old_data_or_the_restored_and_loses_neither(
    tmp_path, opened_meanwhile
):
    backup, outcomes = left_by_a_kill(tmp_path / "backup" / "saved", "restored"), []
    for step in count():
        database = left_by_a_kill(tmp_path / str(step) / "db", "old")
        killed = killed_at(step, tmp_path, lambda: backups.restore(database, backup))  # noqa: B023
        if opened_meanwhile:
            sqlite3.connect(database).close()
        backups.finish_restore(database)
        outcomes += rows_in(database)
        folders = [each for each in database.parent.iterdir() if each.is_dir()]
        assert [rows_in(each / "db") for each in folders] == [["old"]] * (outcomes[-1] != "old")
        if not killed:
            break
    assert outcomes == sorted(outcomes)
    assert (len(outcomes), outcomes[0], outcomes[-5]) == (step + 1, "old", "restored")


def test_a_server_that_starts_in_the_middle_of_a_restore_finishes_it(tmp_path, running):
    site, elsewhere = Blockfall(tmp_path / "data"), Blockfall(tmp_path / "elsewhere")
    with sqlite(elsewhere) as database:
        database.executescript(made_just_now(RELEASES[0].with_stem("1.0.0").read_text()))
    file, backup = (each.data_dir / "blockfall.sqlite3" for each in [site, elsewhere])
    for step in count():
        assert killed_at(step, tmp_path, lambda: backups.restore(file, backup))
        if backups.is_being_restored(file):
            break
    assert "restore was cut short" in site.manage("backup", tmp_path / "saved").stderr
    assert all_verify(running(site))


@pytest.mark.parametrize("start", ["a first run", "1.0.0-heats-sqlite", "1.0.0-heats-postgresql"])
def test_a_migration_that_is_killed_is_done_again_by_the_next_start(tmp_path, running, start):
    environment = {"DATABASE_URL": running(PostgreSQL()).url} if "postgresql" in start else {}
    site = Blockfall(tmp_path, **environment)
    if released := start != "a first run":
        dump = made_just_now(RELEASES[0].with_stem(start).read_text())
        if environment:
            with psycopg.connect(environment["DATABASE_URL"]) as database:
                database.execute(dump)
        else:
            with sqlite(site) as database:
                database.executescript(dump)
    for _ in range(4 if released else 2):
        assert site.manage("shell", "-c", DYING_MIGRATE).returncode == -signal.SIGKILL
    assert all_verify(running(site)) == released


def test_a_database_from_a_newer_release_is_refused_untouched(tmp_path):
    site = Blockfall(tmp_path)
    with sqlite(site) as database:
        database.executescript("""
            CREATE TABLE django_migrations (id integer PRIMARY KEY, app, name, applied);
            INSERT INTO django_migrations (app, name) VALUES ('games', '9999_from_the_future');
        """)
    (line,) = site.manage("serve", "--host", "127.0.0.1", "--port", site.port).stderr.splitlines()
    assert all(words in line for words in ["newer Blockfall", "games.9999_from_the_future"])
    with sqlite(site) as database:
        assert len(database.execute("SELECT * FROM sqlite_master").fetchall()) == 1
