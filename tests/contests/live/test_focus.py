import re

import pytest

from contests.sockets import screen_view
from tests.support import records
from tests.support.evening import Evening

pytestmark = pytest.mark.django_db(transaction=True)


def test_the_way_back_leads_to_the_latest_contest_and_not_an_abandoned_one(guest):
    abandoned, latest = Evening(guest), Evening(guest)
    latest.play(1, 2, 3)
    page = guest.get("/").text
    assert latest.contest.get_absolute_url() in page
    assert abandoned.contest.get_absolute_url() not in page


def test_screens_stay_for_the_result_of_an_earlier_contests_play_off(guest):
    earlier = Evening(guest, ["Ana", "Bo"])
    earlier.play(1, 1)
    Evening(guest).play(1, 2, 3)
    earlier.post("play-off/")
    earlier.play(1, 2)
    assert screen_view.load(earlier.contest.code).contest_id == earlier.contest.pk


def version_on(page):
    return re.search(r'data-version="(.+?)"', page.text)[1]


def test_the_version_changes_with_whatever_an_open_page_shows(guest, outsider):
    evening, seen = Evening(guest, ["Ana", "Bo"]), []
    for change in [
        lambda: None,
        lambda: evening.play(1, 2),
        lambda: records.void(evening.scoreboard.turns[0]),
        lambda: evening.rename("Ana", "Anna"),
        lambda: Evening(guest),
        lambda: records.jump(hours=24),
    ]:
        change()
        seen.append(version_on(evening.get("night/")))
        assert version_on(outsider.get(f"/tv/{evening.contest.code}/results/")) == seen[-1]
    assert len(set(seen)) == len(seen)
