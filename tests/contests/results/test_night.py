import re

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from contests.sockets import screen_view
from contests.views.context import CONTESTS_TO_A_PAGE
from tests.support import records
from tests.support.evening import Evening

pytestmark = pytest.mark.django_db(transaction=True)


def test_the_table_adds_up_the_hosts_finished_contests(guest, outsider):
    Evening(outsider).play(1, 2, 3)
    Evening(guest).play(9, 5, 5)
    Evening(guest, ["CY", "Di", "Bo"]).play(7, 3, 1)
    Evening(guest, ["Ana", "Bo"]).do("finish")
    under_way = Evening(guest, ["Ana", "Bo", "Di"])
    under_way.play(9, 1)
    assert under_way.table == [(1, "CY", 4, 1), (2, "Ana", 3, 1), (3, "Di", 2, 0), (4, "Bo", 2, 0)]
    assert under_way.get("night.csv").text.splitlines()[:2] == [
        "\ufeffrank,name,points,wins",
        "1,CY,4,1",
    ]


def test_the_last_contest_is_the_one_that_was_finished_last(guest):
    older, newer = Evening(guest, ["Ana", "Bo"]), Evening(guest, ["Ana", "Bo"])
    newer.play(2, 1)
    older.play(1, 2)
    assert newer.table == [(1, "Bo", 3, 1), (2, "Ana", 3, 1)]


def test_voiding_the_loser_costs_the_winner_nothing(guest):
    evening = Evening(guest, ["Ana", "Bo"])
    _, loser = evening.play(2, 1)
    records.void(loser)
    assert evening.table == [(1, "Ana", 2, 1)]


def test_every_contest_is_a_few_taps_from_the_nights_page(guest):
    evening = Evening(guest, ["Ana", "Bo"])
    first, (turn, _) = evening.contest.get_absolute_url(), evening.play(2, 1)
    for _ in range(6):
        evening.follow(evening.post("rematch/"))
        evening.do("finish")
    assert f'{evening.contest.get_absolute_url()}night/"' in evening.get("tools/").text
    assert 'href="?page=2">Earlier contests' in evening.get("night/").text
    page = evening.get("night/?page=2").text
    for link in [f"{first}tools/", turn.session.get_absolute_url()]:
        assert f'href="{link}"' in page
        assert guest.get(link).status_code == 200
    assert str(turn.session_id) in guest.get(f"/tv/{evening.contest.code}/results/?page=2").text
    evening.do("end-night")
    assert str(turn.session_id) in guest.get(first).text


def test_the_table_has_everyones_last_well_whichever_page_their_contest_is_on(guest):
    def wells(markup):
        return re.findall(r'data-well="([^"]+)"', markup)

    first = Evening(guest, ["Ana", "Di"])
    first.play_well(2, 3)
    for _ in range(CONTESTS_TO_A_PAGE):
        last = Evening(guest, ["Ana", "Bo"])
        last.play_well(4, 1)
    assert [name for _, name, *_ in last.table] == ["Ana", "Bo", "Di"]
    latest = last.get("night/").text.split('class="card stack contest"')[1]
    earliest = first.get().text.rpartition('class="card stack contest"')[2]
    expected = [*wells(latest), wells(earliest)[0]]
    for page in [last.get("night/"), guest.get(f"/tv/{last.contest.code}/results/?page=2")]:
        assert wells(page.text.partition("night-table")[2].partition("</table>")[0]) == expected


@pytest.mark.slow
def test_fifty_contests_take_no_more_queries_than_five(guest, staff):
    def count(work):
        cache.clear()
        with CaptureQueriesContext(connection) as queries:
            assert getattr(work(), "status_code", 200) in {200, 302}
        return len(queries)

    def counts():
        here, code = evening.contest.get_absolute_url(), evening.contest.code
        pages = [here + path for path in ["", "night/", "night.json", "night.csv", "tools/"]]
        pages += [f"/tv/{code}/{path}" for path in ["", "results/", "night.json"]]
        pages += ["/", f"/contests/new/?after={evening.contest.pk}", f"{here}end-night/"]
        reviews = [f"night/{evening.contest.night_id}", f"contest/{evening.contest.pk}"]
        reviews = ["/admin/", *(f"/admin/contests/{each}/change/" for each in reviews)]
        found = {n: count(lambda path=path: guest.get(path)) for n, path in enumerate(pages)}
        found |= {-n: count(lambda path=path: staff.get(path)) for n, path in enumerate(reviews, 1)}
        form = {"players": ["Ana", "Bo"], "game": "drop", "even_out": "on"}
        found["forecast"] = count(lambda: guest.post("/contests/new/forecast/", form))
        found["screen"] = count(lambda: screen_view.load(code))
        found["rematch"] = count(lambda: evening.follow(guest.post(f"{first}rematch/")))
        found["hand-over"] = count(evening.get)
        return found

    def play(contests):
        for number in range(contests):
            if number:
                evening.rematch()
            evening.play(1, 2)

    evening = Evening(guest, ["Ana", "Bo"], even_out=True)
    first = evening.contest.get_absolute_url()
    evening.get()
    staff.get(f"/admin/contests/night/{evening.contest.night_id}/change/")
    evening.review(staff)
    play(5)
    with_five = counts()
    play(45)
    assert counts() == with_five


@pytest.mark.parametrize(
    ("contests", "said"),
    [
        ([(3, 2, 1)], ""),
        ([(3, 2, 1), (2, 3, 1)], "Decided by the last contest"),
        ([(3, 2, 1), (3, 2, 1), (0, 2, 3), (0, 3, 2), (3, 2, 1)], "Decided by the number of wins"),
    ],
)
def test_the_ending_says_what_settled_a_tie_on_points(guest, contests, said):
    for scores in contests:
        evening = Evening(guest)
        evening.play(*scores)
    evening.do("end-night")
    assert f"points<small>{said}</small>" in evening.get("night/").text
    assert screen_view.load(evening.contest.code).standings["detail"]["tie_break"] == said


def test_a_withdrawal_can_be_what_finishes_the_last_contest(guest):
    older, newer = Evening(guest), Evening(guest, ["Ana", "Bo"])
    older.play(9, 5)
    newer.play(1, 2)
    older.do("withdraw", "Cy")
    assert newer.table == [(1, "Ana", 3, 1), (2, "Bo", 3, 1)]
