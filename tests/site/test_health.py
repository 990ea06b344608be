"""The part of the admin's overview that says whether the server is healthy."""

from datetime import timedelta

import pytest
from django.utils import timezone

from blockfall_site import __version__
from blockfall_site.backups import automatic, keeping
from tests.site.test_automatic_backups import spoil, with_free_bytes
from tests.support.local import sync


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.BACKUP_DIR = tmp_path / "backups"


def test_a_healthy_server_shows_its_version_and_its_last_backup(staff):
    assert "None yet" in staff.get("/admin/").text
    page = staff.post("/admin/back-up/", follow=True).text
    for words in ["is healthy", f"Blockfall {__version__}", "Backed up to", "1 kept", "Not in use"]:
        assert words in page


def test_a_late_backup_a_failed_one_and_a_full_disk_each_come_with_what_to_do(staff, monkeypatch):
    automatic.back_up_if_due(timezone.now() - timedelta(days=2))
    page = staff.get("/admin/").text
    assert ("The server needs you" in page, "over a day old" in page) == (True, True)
    with_free_bytes(monkeypatch, 1000)
    page = staff.post("/admin/back-up/", follow=True).text
    for words in ["No backup was made", "The last try failed", "Free up at least"]:
        assert words in page


def test_a_backup_that_has_gone_bad_is_not_called_good(staff):
    automatic.back_up_if_due(timezone.now())
    spoil(keeping.kept(timezone.now())[0].file)
    page = staff.get("/admin/").text
    for words in ["The server needs you", "None yet", "is damaged"]:
        assert words in page


def test_only_a_superuser_sees_it_or_can_back_up(reviewer, staff):
    assert 'id="health"' not in reviewer.get("/admin/").text
    assert reviewer.post("/admin/back-up/").status_code == 403
    assert staff.get("/admin/back-up/").status_code == 405
    assert keeping.kept(timezone.now()) == []


@pytest.mark.parametrize("live_state", ["redis"], indirect=True)
async def test_it_says_whether_redis_takes_writes(hub, live_state, staff):
    assert "Answering" in (await sync(staff.get, "/admin/")).text
    live_state.client.config_set("maxmemory", 1)
    try:
        assert "Start Redis" in (await sync(staff.get, "/admin/")).text
    finally:
        live_state.client.config_set("maxmemory", 0)
