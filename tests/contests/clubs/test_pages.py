"""What readers, members and screens get."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from contests.models import AccountLink
from contests.sockets import screen_view
from games.models import PersonalBest
from tests.support import records
from tests.support.clubs import Circle
from tests.support.local import Visitor


def test_every_point_can_be_explained_from_the_page(circle, guest):
    circle.do("season", season=circle.club.seasons.get().pk, name="Winter", nights_that_count=2)
    nights = [circle.night(Ana=a, Bo=b, Cy=c) for a, b, c in [(3, 2, 1), (1, 2, 3), (2, 3, 1)]]
    page = guest.get(circle.link).text
    ana = re.search(r'(?s)>Ana</bdi>.*?"total">(\d+)', page)
    chips = re.findall(r"nights/(\d+)/\"><([bs])>(\d+)", ana[0])
    ids = [str(each.contest.night_id) for each in nights]
    assert (chips, ana[1]) == (list(zip(ids, "bsb", ["10", "6", "8"], strict=True)), "18")
    assert 'points="0.00,44.44 50.00,11.11 100.00,0.00"' in page
    assert "best 2 nights count" in page


def test_the_link_is_unlisted_read_only_gives_no_other_key_and_can_be_replaced(
    circle, owner, guest
):
    evening = circle.night(days_later=0, **{"<b>Ana": 1, "Bo": 2})
    link, turn = circle.link, evening.played["Bo"]
    replay = f"sessions/{turn.session_id}/"
    paths = ["", f"nights/{evening.contest.night_id}/", f"members/{circle.member('Bo')}/", replay]
    for path in paths:
        for page in [guest.get(link + path), owner.get(link + path)]:
            assert page["X-Robots-Tag"].startswith("noindex")
            assert page["Referrer-Policy"] == "same-origin"
            hidden = [str(circle.club.pk), turn.session.seed, "<b>Ana", "/tools/"]
            assert not any(each in page.text for each in hidden), path
    assert guest.get(f"{link}{replay}replay.json").status_code == 404
    assert circle.do("link") is None
    assert {guest.get(link + path).status_code for path in [*paths, "tv/version/"]} == {404}
    assert guest.get(circle.link).status_code == 200


def test_a_link_reaches_nothing_of_another_club(circle, other_user, guest):
    evening, link = circle.night(Ana=1, Bo=2), Circle(other_user).link
    for path in [
        f"nights/{evening.contest.night_id}/",
        f"members/{circle.member('Bo')}/",
        f"seasons/{circle.club.seasons.get().pk}/",
        f"sessions/{evening.played['Bo'].session_id}/",
        f"nights/{10**30}/",
    ]:
        assert guest.get(link + path).status_code == 404


def test_a_members_page_says_whether_their_par_is_rising(circle):
    for score in [10, 20, 60]:
        circle.night(Ana=score, Bo=70 - score)
    assert "Rising: up 20" in circle.get(f"members/{circle.member('Ana')}/").text
    assert "Down 20" in circle.get(f"members/{circle.member('Bo')}/").text


def test_the_first_to_reach_a_record_holds_it_and_each_limit_has_its_own(circle):
    circle.night(Ana=5, Bo=9)
    circle.night(Ana=9, Bo=1)
    circle.evening(["Ana", "Bo"], turn_pieces=10).play(4, 3)
    assert circle.records == [("Bo", 9), ("Ana", 4)]


def test_more_nights_and_people_take_no_more_queries(circle, owner):
    def counts():
        paths = [circle.url, f"{circle.url}members/{circle.member('Ana')}/", "/contests/new/"]
        for path in [*paths, f"{circle.url}tools/", f"{circle.link}tv/"]:
            with CaptureQueriesContext(connection) as queries:
                assert owner.get(path).status_code == 200
            yield len(queries)

    circle.night(days_later=8, Ana=1, Bo=2)
    circle.next_season()
    list(counts())
    small = list(counts())
    for number in range(3):
        circle.night(days_later=8, **{"Ana": 1, f"P{number}": 2, f"Q{number}": 3})
        circle.next_season()
    assert list(counts()) == small


def test_a_member_account_links_their_account_with_the_owners_leave(circle, other_user, guest):
    circle.night(Ana=1, Bo=2)
    records.solo_session(other_user.user, 77)
    ask = f"{circle.link}members/{circle.member('Bo')}/me/"
    assert guest.post(ask).url.startswith("/accounts/login/")
    for _ in range(2):
        other_user.post(ask)
    account_link = AccountLink.objects.get().pk
    other_user.post(f"/me/account-links/{account_link}/", {"shows_bests": "on"})
    assert (other_user.get(circle.url).status_code, circle.get().context["bests"]) == (404, [])
    other_user.post(f"/me/account-links/{account_link}/")

    assert circle.refusal(f"account-links/{account_link}/agree/") is None
    assert f"{circle.url}nights/" in other_user.get("/me/").text
    page = other_user.get(circle.url).text
    assert not any(each in page for each in ["Solo bests", circle.link, "/tools/"])
    other_user.post(f"/me/account-links/{account_link}/", {"shows_bests": "on"})
    assert re.search(r"(?s)Solo bests.*>Bo<.*77", guest.get(circle.link).text)
    assert "already linked" in Visitor(records.account("third")).post(ask).context["cause"]
    assert other_user.get(f"{circle.url}season.json").status_code == 404

    circle.night(Ana=1, Bo=90)
    assert PersonalBest.objects.get().score == 77
    other_user.post(f"/me/account-links/{account_link}/", {"unlink": ""})
    assert "withdrawn or answered" in circle.refusal(f"account-links/{account_link}/agree/")
    assert other_user.get(circle.url).status_code == 404


def test_a_television_on_the_link_follows_each_night(circle, guest):
    def shown():
        page = guest.get(f"{circle.link}tv/").text
        assert f'data-socket="/ws/clubs/{circle.club.link}/"' in page
        return re.search(r'data-live="code">.*?translate="no">(\w*)<', page)[1] or None

    assert shown() is None
    for _ in range(2):
        evening = circle.evening(["Ana", "Bo"])
        evening.play(1, 2)
        assert shown() == evening.contest.code
        evening.end("ended")
        assert shown() == evening.contest.code
        records.jump(hours=6)
        assert (shown(), "Bo won last time." in guest.get(f"{circle.link}tv/").text) == (None, True)


def test_the_screen_is_told_the_last_winner_the_record_and_how_the_season_moved(circle):
    def told():
        return screen_view.load(evening.contest.code).standings["detail"]["club"]

    circle.night(Ana=9, Bo=5, Cy=1)
    evening = circle.evening(["Cy", "Bo", "Ana"])
    expected = {"welcome": "Ana won last time.", "holders": [evening.entrant("Ana")], "record": 9}
    assert told() == told() | expected
    evening.play(11)
    assert told()["record"] == 11
    evening.play(12, 1)
    assert told()["welcome"] == ""
    evening.end("ended")
    moves = [(row["name"], row["points"], row["note"]) for row in told()["season"]["rows"]]
    assert moves == [("Bo", 18, "+10 ▲1"), ("Ana", 16, "+6 ▼1"), ("Cy", 14, "+8")]
