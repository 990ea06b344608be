import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from django.db.migrations.recorder import MigrationRecorder

from blockfall_site import environment
from blockfall_site.backups import automatic, files, keeping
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
    return sorted((backup.made_at - START).days for backup in keeping.kept(START))


def with_free_bytes(monkeypatch, free):
    usage = shutil.disk_usage("/")._replace(free=free)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)


def test_one_is_made_each_day_and_the_latest_seven_are_kept(folder, settings):
    run_on(0, 0.01, 0.99)
    assert days_kept() == [0]
    run_on(*range(1, 10))
    assert days_kept() == [3, 4, 5, 6, 7, 8, 9]
    assert {file.stat().st_mode & 0o777 for file in folder.iterdir()} == {0o600}
    with sqlite.reading(keeping.kept(day(9))[0].file) as latest:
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
    size = keeping.kept(START)[0].size
    monkeypatch.setattr(keeping, "MOST_BYTES", 2.5 * size)
    run_on(1, 2, 3)
    assert days_kept() == [2, 3]
    monkeypatch.setattr(keeping, "MOST_BYTES", size // 2)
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
    keeping.kept(day(1))[0].file.write_bytes(content)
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


def spoil(file):
    """One page, so that it still opens and its label can be read."""
    with closing(sqlite3.connect(file)) as opened:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'games_gamesession'"
        (page,) = opened.execute(query).fetchone()
    with file.open("r+b") as opened:
        opened.seek((page - 1) * 4096)
        opened.write(bytes(4096))


def test_todays_is_made_again_if_a_page_of_it_goes_bad():
    run_on(0, 0.1)
    spoil(keeping.kept(START)[0].file)
    run_on(0.2)
    assert keeping.first_whole(keeping.kept(START)).made_at == day(0.2)


def test_it_leaves_everybody_elses_files_alone(folder):
    folder.mkdir()
    theirs = {folder / name for name in ["mine.sqlite3", "daily-notes.txt", ".mine.partial"]}
    for file in theirs:
        file.write_text("x")
    run_on(0, 60)
    assert set(folder.iterdir()) == theirs | {keeping.kept(START)[0].file}


def test_those_from_before_another_folder_was_named_expire_too(folder, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    run_on(0)
    settings.BACKUP_DIR = tmp_path / "stick"
    run_on(29)
    assert len(list(folder.iterdir())) == 1
    run_on(31)
    assert list(folder.iterdir()) == []


def before_upgrade(number):
    return automatic.back_up_before_upgrade(sqlite.database_file(), day(number))


def test_the_way_back_from_an_upgrade_is_not_pruned_for_its_size(monkeypatch):
    monkeypatch.setattr(keeping, "MOST_BYTES", 1)
    before_upgrade(0)
    run_on(0.001, 2, 29)
    assert days_kept() == [0, 29]
    run_on(31)
    assert days_kept() == [31]


def test_an_upgrade_that_is_tried_again_gets_a_new_copy_if_any_row_has_changed():
    first = before_upgrade(0)
    assert before_upgrade(1) == first
    User.objects.update(language="de")
    assert before_upgrade(2) != first
    assert first.exists()


def test_one_that_is_half_done_keeps_its_copy_unless_someone_has_played():
    first = before_upgrade(0)
    half_way = MigrationRecorder.Migration.objects.create(app="games", name="half_way")
    try:
        User.objects.update(language="de")
        assert before_upgrade(1) == first
        records.solo_session("a" * 32, 10)
        with sqlite.reading(before_upgrade(2)) as opened:
            assert opened.execute("SELECT score FROM games_gamesession").fetchall() == [(10,)]
    finally:
        half_way.delete()


def test_two_installations_that_name_one_folder_keep_apart(tmp_path, monkeypatch):
    monkeypatch.setenv("BLOCKFALL_BACKUP_DIR", f" {tmp_path}/stick/ ")
    one, other = (environment.backup_dir(tmp_path, installation) for installation in "ab")
    assert (one != other, one.parent, other.parent) == (True, *[tmp_path / "stick"] * 2)
