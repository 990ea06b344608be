"""The part of the admin's overview that says whether the server is healthy."""

from datetime import timedelta

import pytest
from django.utils import timezone

from blockfall_site import __version__
from blockfall_site.backups import automatic, retention
from tests.site.test_automatic_backups import spoil, with_free_bytes
from tests.support.local import sync


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_DIR, settings.BACKUP_DIR = tmp_path, tmp_path / "backups"


def back_up(days_ago=0):
    then = timezone.now() - timedelta(days=days_ago)
    automatic.back_up_if_due(then, then)


def test_a_healthy_server_shows_its_version_and_its_last_backup(staff):
    assert "None yet" in staff.get("/admin/").text
    page = staff.post("/admin/back-up/", follow=True).text
    for words in ["is healthy", f"Blockfall {__version__}", "Backed up to", "1 kept", "Not in use"]:
        assert words in page


def test_a_late_backup_a_failed_one_and_a_full_disk_each_come_with_what_to_do(staff, monkeypatch):
    back_up(days_ago=2)
    page = staff.get("/admin/").text
    assert ("The server needs you" in page, "over a day old" in page) == (True, True)
    with_free_bytes(monkeypatch, 1000)
    page = staff.post("/admin/back-up/", follow=True).text
    for words in ["No backup was made", "The last try failed", "Free up at least"]:
        assert words in page


def test_a_backup_that_has_gone_bad_is_not_called_good(staff):
    back_up()
    spoil(retention.on_disk()[0].file)
    page = staff.get("/admin/").text
    for words in ["The server needs you", "None yet", "is damaged"]:
        assert words in page


@pytest.mark.parametrize("content", [b"", b"not a database"])
def test_nor_does_an_older_one_hide_a_latest_that_will_not_open(staff, content):
    back_up()
    staff.post("/admin/back-up/")
    latest = retention.on_disk()[0].file
    latest.write_bytes(content)
    page = staff.get("/admin/").text
    assert ("The server needs you" in page, f"{latest.name}, is damaged" in page) == (True, True)
    assert "is healthy" in staff.post("/admin/back-up/", follow=True).text


def test_one_from_the_future_is_not_called_old(staff):
    back_up(days_ago=-400)
    assert "dated in the future" in staff.get("/admin/").text


def test_it_says_that_the_usual_folder_has_gone_until_it_is_back(staff, settings, tmp_path):
    settings.BACKUP_DIR = tmp_path / "stick" / "ours"
    back_up()
    away = (tmp_path / "stick").rename(tmp_path / "away")
    page = staff.post("/admin/back-up/", follow=True).text
    for words in ["The server needs you", "has gone", f"Backed up to {tmp_path / 'backups'}"]:
        assert words in page
    away.rename(tmp_path / "stick")
    assert "is healthy" in staff.get("/admin/").text


def test_it_says_when_there_is_nowhere_to_back_up(staff, settings):
    settings.BACKUP_DIR.write_text("a file in the folder's place")
    assert "no backup can be made" in staff.get("/admin/").text
    page = staff.post("/admin/back-up/", follow=True).text
    assert ("No backup was made" in page, "BLOCKFALL_BACKUP_DIR" in page) == (True, True)


def test_only_a_superuser_sees_it_or_can_back_up(reviewer, staff):
    assert 'id="health"' not in reviewer.get("/admin/").text
    assert reviewer.post("/admin/back-up/").status_code == 403
    assert staff.get("/admin/back-up/").status_code == 405
    assert retention.on_disk() == []


@pytest.mark.parametrize("live_state", ["redis"], indirect=True)
async def test_it_says_whether_redis_takes_writes(hub, live_state, staff):
    assert "Answering" in (await sync(staff.get, "/admin/")).text
    live_state.client.config_set("maxmemory", 1)
    try:
        assert "Start Redis" in (await sync(staff.get, "/admin/")).text
    finally:
        live_state.client.config_set("maxmemory", 0)
