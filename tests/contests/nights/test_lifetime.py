import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from django.db import connection
from django.utils import timezone

from contests.models import Contest, Night, Person
from contests.nights import expiry
from games.models import GameSession
from tests.support import records
from tests.support.evening import Evening
from tests.support.records import jump

pytestmark = pytest.mark.django_db(transaction=True)

ENDINGS = ["ended", "lapsed", "followed by another"]


def start(host, names, **fields):
    return host.post("/contests/new/", {"players": names, "game": "drop", **fields})


@pytest.mark.parametrize("how", ENDINGS)
def test_however_it_ends_it_has_the_same_table_run_foreveryone(guest, outsider, staff, how):
    first = Evening(guest)
    retaken, *_ = first.play(1, 3, 2)
    first.do("retake", turn=retaken.pk)
    tied = Evening(guest, ["Ana", "Cy"])
    tied.play(4, 4)
    tied.do("play-off")
    last = Evening(guest, ["Ana", "Cy"])
    last.play(9)
    last.play(1, over=False)
    table = [(1, "Cy", 3, 1), (2, "Bo", 3, 1), (3, "Ana", 2, 1)]
    assert (last.get("night.json").json()["ended"], last.table) == (False, table)
    last.end(how)

    assert last.table == table
    here, there = last.contest.get_absolute_url(), f"/tv/{last.contest.code}/"
    for visitor, path in [(guest, here), (outsider, there), (staff, here)]:
        assert visitor.get(f"{path}night.json").json()["ended"]
    for visitor, path in [(guest, here), (outsider, there), (outsider, f"{there}results/")]:
        assert "Cy</bdi> wins the night" in visitor.get(path).text
    assert "Not everything has been played" in last.get("night/").text
    assert "Does not count" not in staff.get("/admin/games/gamesession/").text


@pytest.mark.parametrize("how", ENDINGS)
def test_it_can_be_read_for_seven_days_and_then_only_by_staff(guest, outsider, staff, how):
    evening = Evening(guest, ["Ana", "Bo"])
    turn, _ = evening.play(1, 2)
    here, there = evening.contest.get_absolute_url(), f"/tv/{evening.contest.code}/"
    pages = [(guest, here + path) for path in ["", "night/", "night.csv", "standings.json"]]
    pages += [(guest, f"/sessions/{turn.session_id}/{file}") for file in ["", "replay.json"]]
    pages += [(outsider, there + p) for p in ["", "results/", f"sessions/{turn.session_id}/"]]
    evening.end(how)
    for hours, status in [(7 * 24 - 1, 200), (2, 404)]:
        jump(hours=hours)
        assert {visitor.get(path).status_code for visitor, path in pages} == {status}
    assert staff.get(f"{here}standings.json").json()["finished"]


@pytest.mark.parametrize("how", ENDINGS)
def test_nothing_in_it_can_be_changed(guest, how):
    evening = Evening(guest, list("ABCDEFGHI"))
    evening.end(how)
    before = list(Contest.objects.values()), list(Night.objects.values())
    fields = {"name": "A", "new_name": "Z", "points": 5, "lang": "de"}
    paths = ["rename", "add", "discard", "end-night", "next-heat", "rematch", "head-start"]
    for path in [*paths, "play-off", "tools/finish", f"language/{evening.entrant('A')}"]:
        assert "This night has ended" in evening.refusal(f"{path}/", **fields), path
    assert (list(Contest.objects.values()), list(Night.objects.values())) == before


@pytest.mark.parametrize("how", ["ended", "lapsed"])
def test_its_host_can_carry_it_on_with_the_turn_that_was_in_play(guest, how):
    evening = Evening(guest)
    (turn,) = evening.play(9)
    evening.play(4, over=False)
    evening.end(how)
    jump(days=3)
    assert guest.get(f"/sessions/{turn.session_id}/").status_code == 404
    assert f"{evening.contest.pk}/night/" in guest.get("/").text
    assert "Carry on this night" in evening.get().text
    assert evening.do("carry-on") is None
    assert "has not ended" in evening.do("carry-on")
    assert (evening.queue, evening.scoreboard.due.session.score) == ("Bo1 Cy1", 4)
    assert Evening(guest).contest.code == evening.contest.code


def test_but_not_once_they_have_begun_another(guest):
    evening = Evening(guest)
    evening.do("end-night")
    later = Evening(guest)
    assert f"{evening.contest.pk}/night/" in later.get("night/").text
    later.do("end-night")
    assert "Carry on this night" not in evening.get().text
    assert "another has begun" in evening.do("carry-on")


@pytest.mark.parametrize("path", ["/contests/new/", "{here}rematch/"])
@pytest.mark.parametrize(("minutes", "nights"), [(355, 1), (365, 2), (21 * 60, 2)])
def test_a_contest_more_than_six_hours_after_the_last_play_begins_another(
    guest, path, minutes, nights
):
    evening = Evening(guest, ["Ana", "Bo"])
    jump(hours=5)
    evening.play(1, 2)
    jump(minutes=minutes)
    evening.rename("Ana", "Anna")
    assert ("start a new night" in evening.get().text) == (nights == 2)
    form = {"players": ["Anna", "Bo"], "game": "drop"}
    later = Evening.at(
        guest, guest.post(path.format(here=evening.contest.get_absolute_url()), form)
    )
    assert (Night.objects.count(), Person.objects.count()) == (nights, 2 * nights)
    assert (bool(later.table), evening.get("night.json").json()["ended"]) == (
        nights == 1,
        nights == 2,
    )


def test_two_first_contests_at_the_same_instant_share_one_night(transactional_db):
    together = threading.Barrier(3)

    def begin(host):
        together.wait()
        try:
            return records.contest(host).code
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as threads:
        for host in "abcd":
            assert len(set(threads.map(begin, [host] * 3))) == 1


@pytest.mark.parametrize("ending", ["end-night", "discard"])
def test_a_form_that_is_sent_again_afterwards_starts_another_contest(guest, ending):
    evening = Evening.at(guest, start(guest, ["Ana", "Bo"]))
    evening.do(ending)
    assert Evening.at(guest, start(guest, ["Ana", "Bo"])).queue == "Ana1 Bo1"


def test_a_tablet_left_on_or_a_dead_server_does_not_keep_it_open(guest):
    evening = Evening(guest)
    evening.play(1, over=False)
    GameSession.objects.update(held=True)
    jump(days=40)
    assert evening.get().status_code == 404


def test_staff_can_reopen_one_that_lapsed_but_not_one_that_was_ended(guest, staff):
    evening = Evening(guest)
    reopen = f"/admin/contests/contest/{evening.contest.pk}/reopen/"
    jump(days=9)
    assert evening.get().status_code == 404
    assert reopen in evening.review(staff)
    assert "Reopened by staff" in staff.post(reopen, follow=True).text
    assert evening.do("end-night") is None
    assert "has ended this night" in staff.post(reopen, follow=True).text
    assert evening.get("night.json").json()["ended"]


@pytest.mark.parametrize("how", ["ended", "lapsed"])
def test_it_is_deleted_thirty_days_after_its_end(guest, how):
    evening = Evening(guest, list("ABCDEFGHI"))
    evening.play(5)
    evening.end(how)
    for minutes, kept in [(-5, True), (5, False)]:
        async_to_sync(expiry.delete_past_retention)(
            timezone.now() + timedelta(days=30, minutes=minutes)
        )
        assert {each.objects.exists() for each in [Night, Contest, Person, GameSession]} == {kept}
