import shutil
import sqlite3
from datetime import UTC, datetime, timedelta

import pytest

from blockfall_site import environment
from blockfall_site.backups import automatic, files
from blockfall_site.database import sqlite
from games.models import User
from tests.support import records

START = datetime(2027, 1, 1, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def folder(transactional_db, settings, tmp_path):
    settings.BACKUP_DIR = tmp_path / "backups"
    records.account("ana")
    return settings.BACKUP_DIR


def day(number):
    return START + timedelta(days=number)


def run_on(*days):
    for number in days:
        automatic.back_up_if_due(day(number))


def days_kept():
    return sorted((backup.made_at - START).days for backup in automatic.kept(START))


def with_free_bytes(monkeypatch, free):
    usage = shutil.disk_usage("/")._replace(free=free)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)


def test_one_is_made_each_day_and_the_latest_seven_are_kept(folder, settings):
    run_on(0, 0.01, 0.99)
    assert days_kept() == [0]
    run_on(*range(1, 10))
    assert days_kept() == [3, 4, 5, 6, 7, 8, 9]
    assert {file.stat().st_mode & 0o777 for file in folder.iterdir()} == {0o600}
    with sqlite.reading(automatic.kept(day(9))[0].file) as latest:
        assert files.label_of(latest).secret_key == settings.SECRET_KEY
        assert latest.execute("SELECT username FROM games_user").fetchall() == [("ana",)]


def test_backups_on_request_push_out_no_daily_one():
    run_on(0)
    for number in range(1, 6):
        automatic.back_up_on_request(sqlite.database_file(), day(number))
    assert days_kept() == [0, 3, 4, 5]


@pytest.mark.parametrize("was_the_only_one", [False, True])
def test_a_deleted_account_is_in_none_of_them_after_thirty_days(folder, was_the_only_one):
    def anywhere():
        return any(b"gone-for-good" in file.read_bytes() for file in folder.iterdir())

    records.account("gone-for-good")
    automatic.back_up_on_request(sqlite.database_file(), START)
    User.objects.exclude(username="" if was_the_only_one else "ana").delete()
    run_on(29.5)
    assert anywhere()
    run_on(30.1)
    assert not anywhere()


def test_together_they_keep_to_a_size_though_the_latest_always_stays(monkeypatch):
    run_on(0)
    size = automatic.kept(START)[0].size
    monkeypatch.setattr(automatic, "MOST_BYTES", 2.5 * size)
    run_on(1, 2, 3)
    assert days_kept() == [2, 3]
    monkeypatch.setattr(automatic, "MOST_BYTES", size // 2)
    run_on(4)
    assert days_kept() == [4]


def test_a_copy_that_fails_its_check_costs_no_older_one(folder, monkeypatch):
    def spoil_and_check(file, check=files.check):
        with file.open("r+b") as opened:
            opened.truncate(file.stat().st_size // 2)
        check(file)

    run_on(*range(7))
    before = set(folder.iterdir())
    monkeypatch.setattr(files, "check", spoil_and_check)
    with pytest.raises(automatic.BackupError, match="no whole copy"):
        run_on(40)
    assert set(folder.iterdir()) == before


@pytest.mark.parametrize("content", [b"", b"not a database"])
def test_a_latest_one_that_is_spoilt_later_does_not_count(content):
    run_on(0, 1)
    automatic.kept(day(1))[0].file.write_bytes(content)
    assert days_kept() == [0]
    run_on(1.5)
    assert days_kept() == [0, 1]


def test_with_no_room_it_says_so_and_deletes_nothing(monkeypatch):
    run_on(0)
    with_free_bytes(monkeypatch, sqlite.size(sqlite.database_file()))
    with pytest.raises(automatic.BackupError, match=r"a backup needs .* so make room"):
        run_on(1)
    assert (days_kept(), "make room" in automatic.last_failure()) == ([0], True)
    monkeypatch.undo()
    run_on(1)
    assert (days_kept(), automatic.last_failure()) == ([0, 1], None)


def test_a_clock_that_was_ahead_does_not_stop_them():
    run_on(400, 0, 1)
    assert days_kept() == [0, 1]


def test_it_clears_away_its_own_drafts_and_nobody_elses_files(folder):
    folder.mkdir()
    theirs = {folder / name for name in ["mine.sqlite3", "daily-notes.txt", ".mine.partial"]}
    for file in [*theirs, folder / ".daily-2026-01-01-120000.sqlite3.partial"]:
        file.write_text("x")
    run_on(0, 60)
    assert set(folder.iterdir()) == theirs | {automatic.kept(START)[0].file}


def test_an_upgrade_that_is_tried_again_gets_a_new_copy_only_if_anyone_has_played():
    def copy(number):
        return automatic.back_up_before_upgrade(sqlite.database_file(), day(number))

    first = copy(0)
    assert copy(1) == first
    records.solo_session("a" * 32, 10)
    second = copy(2)
    with sqlite3.connect(second) as opened:
        assert opened.execute("SELECT score FROM games_gamesession").fetchall() == [(10,)]
    assert first.exists()


def test_two_installations_that_name_one_folder_keep_apart(tmp_path, monkeypatch):
    monkeypatch.setenv("BLOCKFALL_BACKUP_DIR", f" {tmp_path}/stick/ ")
    one, other = (environment.backup_dir(tmp_path, installation) for installation in "ab")
    assert (one != other, one.parent, other.parent) == (True, *[tmp_path / "stick"] * 2)
