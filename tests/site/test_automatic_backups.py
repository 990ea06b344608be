import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path, PureWindowsPath

import pytest
from django.db.migrations.recorder import MigrationRecorder

from blockfall_site import environment
from blockfall_site.backups import automatic, files, retention
from blockfall_site.database import sqlite
from games.models import User
from tests.support import records

START = datetime(2027, 1, 1, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def folder(transactional_db, settings, tmp_path):
    settings.DATA_DIR, settings.BACKUP_DIR = tmp_path, tmp_path / "backups"
    records.account("ana")
    return settings.BACKUP_DIR


def day(number):
    return START + timedelta(days=number)


def run_on(*days):
    for number in days:
        automatic.back_up_if_due(day(number), day(number))


def days_kept():
    return sorted(
        (backup.made_at - START).days for backup in retention.on_disk() if backup.is_good()
    )


def with_free_bytes(monkeypatch, free):
    usage = shutil.disk_usage("/")._replace(free=free)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)


def test_one_is_made_each_day_and_the_latest_seven_are_kept(folder, settings):
    run_on(0, 0.01, 0.99)
    assert days_kept() == [0]
    run_on(*range(1, 10))
    assert days_kept() == [3, 4, 5, 6, 7, 8, 9]
    assert {file.stat().st_mode & 0o777 for file in folder.iterdir()} == {0o600}
    with sqlite.reading(retention.on_disk()[0].file) as latest:
        assert files.label_of(latest).secret_key == settings.SECRET_KEY
        assert latest.execute("SELECT username FROM games_user").fetchall() == [("ana",)]


def test_backups_on_request_push_out_no_daily_one():
    run_on(0)
    for number in range(1, 6):
        automatic.back_up_on_request(sqlite.database_file(), day(number))
    assert days_kept() == [0, 3, 4, 5]


def test_a_deleted_account_is_in_none_after_thirty_days_and_three_more_backups(folder):
    def anywhere():
        return any(b"gone-for-good" in file.read_bytes() for file in folder.iterdir())

    records.account("gone-for-good")
    automatic.back_up_on_request(sqlite.database_file(), START)
    User.objects.exclude(username="ana").delete()
    run_on(27.5, 28.5, 29.5)
    assert anywhere()
    run_on(30.1)
    assert not anywhere()


@pytest.mark.parametrize(
    ("then", "left"),
    [
        ([41], [5, 6, 41]),
        ([35, 70, 105, 140], [70, 105, 140]),
        ([400], [5, 6, 400]),
        ([400, 7], [5, 6, 7, 400]),
        ([-3000], [-3000, 1, 2, 3, 4, 5, 6]),
        ([-3000, 7, 8, 9], [-3000, 4, 5, 6, 7, 8, 9]),
    ],
)
def test_the_last_three_stay_whatever_the_clock_says(then, left):
    run_on(*range(7), *then)
    assert days_kept() == left


def test_only_the_daily_round_deletes_by_age_and_only_by_the_trusted_time():
    run_on(0, 1, 2, 3)
    automatic.back_up_on_request(sqlite.database_file(), day(400))
    before_upgrade(400)
    automatic.back_up_if_due(day(400), day(3))
    assert days_kept() == [0, 1, 2, 3, 400, 400, 400]
    automatic.back_up_if_due(day(400), day(31.5))
    assert days_kept() == [2, 3, 400, 400, 400]


def test_a_clock_that_starts_at_the_same_time_each_day_gets_a_new_one_each_day():
    run_on(0, 0.1, 0, 0.1, 0, 0.1)
    assert [backup.serial for backup in retention.on_disk()] == [3, 2, 1]


def test_those_without_a_number_come_before_the_others_in_the_order_of_their_time():
    run_on(2, 400, 1)
    for backup in retention.on_disk():
        backup.file.rename(backup.file.with_stem(backup.file.stem.rpartition("-")[0]))
    run_on(-9)
    assert [(each.made_at - START).days for each in retention.on_disk()] == [-9, 400, 2, 1]


def test_a_damaged_one_takes_no_good_ones_place_and_goes_in_its_turn(folder):
    run_on(0, 1, 2, 3)
    spoil(retention.on_disk()[0].file)
    retention.on_disk()[1].file.write_bytes(b"")
    run_on(40)
    assert days_kept() == [0, 1, 40]
    run_on(41, 42)
    assert (days_kept(), len(list(folder.iterdir()))) == ([40, 41, 42], 3)


def test_those_that_cannot_be_read_for_a_moment_are_not_deleted(folder, tmp_path):
    run_on(0, 1, 2)
    names = [file.name for file in folder.iterdir()]
    for name in names:
        (folder / name).rename(tmp_path / name)
        (folder / name).symlink_to(tmp_path / "nowhere")
    run_on(40)
    for name in names:
        (folder / name).unlink()
        (tmp_path / name).rename(folder / name)
    assert days_kept() == [0, 1, 2, 40]


@pytest.mark.parametrize("leaves_a_mount_point", [False, True])
def test_while_the_drive_is_away_they_go_into_the_data_folder(
    folder, settings, tmp_path, caplog, leaves_a_mount_point
):
    drive = tmp_path / "media" / "stick"
    settings.BACKUP_DIR = drive / "blockfall-a"
    run_on(0)
    assert (retention.on_disk()[0].file.parent, caplog.text) == (settings.BACKUP_DIR, "")
    away = drive.rename(tmp_path / "away")
    if leaves_a_mount_point:
        drive.mkdir()
    run_on(1, 1.1)
    assert (caplog.text.count("has gone"), settings.BACKUP_DIR.exists()) == (2, False)
    assert before_upgrade(1.2).parent == folder
    away.replace(drive)
    run_on(1.3)
    places = [(each.serial, each.file.parent == folder) for each in retention.on_disk()]
    assert places == [(4, False), (3, True), (2, True), (1, False)]
    assert (caplog.text.count("has gone"), automatic.last_failure()) == (3, None)


@pytest.fixture
def other_disk(settings):
    if not Path("/dev/shm").is_dir():
        pytest.skip("needs /dev/shm, as a second file system")
    with tempfile.TemporaryDirectory(dir="/dev/shm") as disk:
        settings.BACKUP_DIR = Path(disk, "100% ours #1?")
        yield settings.BACKUP_DIR


def test_one_on_another_disk_is_private_and_is_read_without_locks(other_disk):
    run_on(0)
    (file,) = other_disk.iterdir()
    assert file.stat().st_mode & 0o777 == 0o600
    with closing(sqlite3.connect(file)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        files.check(file)
        assert days_kept() == [0]


def test_a_copy_that_arrives_changed_is_not_kept(other_disk, folder, monkeypatch):
    monkeypatch.setattr(shutil, "copyfile", lambda _, copy: copy.write_bytes(b"garbled"))
    run_on(0, 0.1)
    assert (list(other_disk.iterdir()), len(list(folder.iterdir()))) == ([], 1)
    assert "did not read back" in automatic.last_failure()


def test_a_full_data_disk_does_not_stop_one_on_another(other_disk, monkeypatch):
    full, real = shutil.disk_usage("/")._replace(free=0), shutil.disk_usage
    monkeypatch.setattr(shutil, "disk_usage", lambda at: real(at) if at == other_disk else full)
    run_on(0)
    assert retention.first_good(retention.on_disk(other_disk))


@pytest.mark.parametrize(
    ("path", "uri"),
    [(r"\\nas\games\a b", "file:////nas/games/a%20b?mode=ro"), (r"Z:\a", "file:///Z:/a?mode=ro")],
)
def test_a_windows_path_is_given_to_sqlite_without_a_host(path, uri):
    assert sqlite.uri(PureWindowsPath(path), "mode=ro") == uri


def test_a_backup_is_flushed_and_then_its_folder(folder, monkeypatch):
    flushed = []
    monkeypatch.setattr(os, "fsync", lambda opened: flushed.append(os.fstat(opened).st_ino))
    file = automatic.back_up_on_request(sqlite.database_file(), START)
    assert folder.stat().st_ino in flushed[flushed.index(file.stat().st_ino) :]


def test_together_they_keep_to_a_size_though_the_latest_always_stays(monkeypatch):
    run_on(0)
    size = retention.on_disk()[0].size
    monkeypatch.setattr(retention, "MOST_BYTES", 2.5 * size)
    run_on(1, 2, 3)
    assert days_kept() == [2, 3]
    monkeypatch.setattr(retention, "MOST_BYTES", size // 2)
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
    retention.on_disk()[0].file.write_bytes(content)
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
    assert days_kept() == [0, 1, 400]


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
    spoil(retention.on_disk()[0].file)
    run_on(0.2)
    assert retention.first_good(retention.on_disk()).made_at == day(0.2)


def test_it_leaves_everybody_elses_files_alone(folder):
    folder.mkdir()
    theirs = {folder / name for name in ["mine.sqlite3", "daily-notes.txt", ".mine.partial"]}
    for file in theirs:
        file.write_text("x")
    run_on(0, 60)
    assert set(folder.iterdir()) == theirs | {each.file for each in retention.on_disk()}
    assert days_kept() == [0, 60]


def test_those_from_before_another_folder_was_named_expire_too(folder, settings, tmp_path):
    run_on(0)
    settings.BACKUP_DIR = tmp_path / "stick"
    run_on(28, 29)
    assert len(list(folder.iterdir())) == 1
    run_on(31)
    assert list(folder.iterdir()) == []


def before_upgrade(number):
    return automatic.back_up_before_upgrade(sqlite.database_file(), day(number))


def test_the_way_back_from_an_upgrade_is_not_pruned_for_its_size(monkeypatch):
    monkeypatch.setattr(retention, "MOST_BYTES", 1)
    before_upgrade(0)
    run_on(0.001, 2, 29)
    assert days_kept() == [0, 29]
    run_on(31)
    assert days_kept() == [0, 31]
    monkeypatch.undo()
    run_on(32, 33)
    assert days_kept() == [31, 32, 33]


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
