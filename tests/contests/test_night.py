import re
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from contests import nights, take_over
from contests.models import Contest, Night
from contests.sockets import view
from games.models import GameSession
from tests.support.evening import Evening

pytestmark = pytest.mark.django_db(transaction=True)

ELEVEN = [f"P{number}" for number in range(1, 12)]


def start(host, names, **fields):
    return host.post("/contests/new/", {"players": names, "game": "drop", **fields})


def test_the_table_gives_a_point_and_one_for_each_player_below(guest, outsider):
    Evening(outsider).play(1, 2, 3)
    Evening(guest).play(9, 5, 5)
    Evening(guest, ["CY", "Di", "Bo"]).play(7, 3, 1)
    alone = Evening(guest)
    alone.play(9)
    alone.do("finish")
    under_way = Evening(guest)
    under_way.play(9, 1)
    assert under_way.table == [(1, "CY", 4, 1), (2, "Ana", 3, 1), (3, "Bo", 2, 0), (3, "Di", 2, 0)]
    assert under_way.get("night.csv").text.splitlines()[:2] == [
        "\ufeffrank,name,points,wins",
        "1,CY,4,1",
    ]


def test_every_contest_is_a_tap_from_the_nights_page(guest):
    evening = Evening(guest, ["Ana", "Bo"])
    first, (turn, _) = evening.contest.get_absolute_url(), evening.play(2, 1)
    evening.follow(evening.post("rematch/"))
    assert f'{evening.contest.get_absolute_url()}night/"' in evening.get().text
    page = evening.get("night/").text
    for link in [first, f"{first}standings.csv", turn.session.get_absolute_url()]:
        assert f'href="{link}"' in page
        assert guest.get(link).status_code == 200


def test_the_way_back_leads_to_the_latest_contest_and_not_an_abandoned_one(guest):
    abandoned, latest = Evening(guest), Evening(guest)
    latest.play(1, 2, 3)
    page = guest.get("/").text
    assert latest.contest.get_absolute_url() in page
    assert abandoned.contest.get_absolute_url() not in page


def test_ending_it_names_the_winner_and_leaves_it_to_staff(guest, staff):
    first = Evening(guest)
    first.play(1, 3, 2)
    second = Evening(guest)
    second.play(9, 1)
    assert "is unfinished" in first.get("tools/end-night/").text
    assert "Bo won it" in guest.get(first.post("tools/end-night/").url).text
    assert first.get("night.json").status_code == second.get().status_code == 404
    table = staff.get(f"/contests/{second.contest.pk}/night.json").json()["table"]
    assert table[0] == {"rank": 1, "name": "Bo", "points": 3, "wins": 1}
    assert Evening(guest).contest.code != first.contest.code


def test_a_play_off_that_is_cut_off_gives_no_points_and_the_farewell_agrees(guest, staff):
    Evening(guest, ["Ana", "Bo"]).play(1, 5)
    evening = Evening(guest, ["Ana", "Bo", "Cy", "Di"])
    evening.play(9, 1, 9, 3)
    evening.post("play-off/")
    assert "Bo won it" in guest.get(evening.post("tools/end-night/").url).text
    evening.host = staff
    assert evening.table == [(1, "Bo", 2, 1), (2, "Ana", 1, 0)]


def test_screens_stay_for_the_result_of_an_earlier_contests_play_off(guest):
    earlier = Evening(guest, ["Ana", "Bo"])
    earlier.play(1, 1)
    Evening(guest).play(1, 2, 3)
    earlier.post("play-off/")
    earlier.play(1, 2)
    assert view.load(earlier.contest.code).contest_id == earlier.contest.pk


def test_a_form_sent_again_after_the_night_starts_another(guest):
    Evening.at(guest, start(guest, ["Ana", "Bo"], token="t")).do("end-night")
    assert guest.get(start(guest, ["Ana", "Bo"], token="t").url).status_code == 200


def test_a_33rd_name_is_refused_wherever_it_comes_in(guest):
    for letter in "ABCD":
        Evening(guest, [f"{letter}{number}" for number in range(8)])
    evening = Evening(guest, ["a0", "B0"])
    assert "holds 32 names" in start(guest, ["A0", "New"]).text
    assert "holds 32 names" in evening.do("add", name="New")
    assert "holds 32 names" in evening.do("rename", "B0", name="New")
    assert evening.do("add", name="C0") is None
    assert (Contest.objects.count(), list(evening.scores)) == (5, ["a0", "B0", "C0"])
    assert "this list has 33" in start(guest, [*map(str, range(33))], heats="on").text


class TestHeats:
    def test_eleven_people_are_offered_two_heats_and_a_final(self, guest):
        assert "2 heats (6 + 5)" in start(guest, ELEVEN).text
        assert not Contest.objects.exists()
        evening = Evening.at(guest, start(guest, ELEVEN, heats="on", turn_pieces=30, even_out="on"))
        assert "Heat 1 of 2" in evening.get().text
        evening.do("rename", "P1", name="Ana")
        evening.play(1, 2, 3, 4, 50, 60)
        assert "Start heat 2" in evening.get().text
        assert evening.post("next-heat/").url == evening.post("next-heat/").url
        evening.follow(evening.post("next-heat/"))
        assert list(evening.scores) == ELEVEN[6:]
        evening.play(30, 20, 20, 1, 1)
        assert "Start the final" in evening.get("night/").text
        evening.follow(evening.post("next-heat/"))
        assert evening.column("head_start") == {"P6": 0, "P7": 30, "P5": 10, "P8": 40, "P9": 40}
        assert (evening.contest.turn_pieces, len(evening.table)) == (30, 11)
        evening.play(1, 1, 1, 1, 2)
        assert "Rematch" in evening.get().text
        after = guest.get("/contests/new/", {"after": evening.contest.pk})
        assert after.context["form"].name_boxes() == ["Ana", *ELEVEN[1:]]

    def test_a_final_needs_two_with_a_score(self, guest):
        evening = Evening.at(guest, start(guest, ELEVEN, heats="on"))
        evening.do("finish")
        evening.follow(evening.post("next-heat/"))
        evening.do("finish")
        assert "A final needs two" in evening.post("next-heat/").text


def jump(days):
    """The clock has gone on, which is the same as everything stored having aged."""
    Night.objects.update(touched_at=F("touched_at") - timedelta(days=days))
    GameSession.objects.update(saved_at=F("saved_at") - timedelta(days=days))


class TestLapsing:
    def test_a_tablet_left_on_or_a_dead_server_keeps_it_open_only_until_housekeeping(self, guest):
        evening = Evening(guest)
        evening.play(1, over=False)
        GameSession.objects.update(held=True)
        jump(days=40)
        nights.delete_past_retention(timezone.now())
        assert evening.get().status_code == 200
        nights.let_idle_turns_go(timezone.now())
        assert evening.get().status_code == 404

    def test_staff_can_reopen_one_that_lapsed_but_not_one_that_was_closed(self, guest, staff):
        evening = Evening(guest)
        reopen = f"/admin/contests/contest/{evening.contest.pk}/reopen/"
        jump(days=2)
        assert evening.get().status_code == 404
        assert reopen in evening.review(staff)
        assert "Reopened by staff" in staff.post(reopen, follow=True).text
        assert evening.do("close") is None
        assert "stays closed" in staff.post(reopen, follow=True).text
        assert evening.get().status_code == 404


class TestTakingOver:
    def printed_code(self, visitor, caplog):
        page = visitor.post("/take-over/").text
        code = re.search(r"(\w{4} \w{4})  for the night", caplog.messages[-1])[1]
        assert code[:4] + code[5:] not in page.replace(" ", "")
        return code

    def test_the_terminals_code_moves_the_night_once(self, guest, outsider, owner, caplog):
        earlier, evening = Evening(guest), Evening(guest, ["Di", "Eve"])
        for path in [
            "/contests/new/",
            f"/tv/{evening.contest.code}/",
            f"/contests/{evening.contest.pk}/",
        ]:
            assert 'href="/take-over/"' in outsider.get(path).text
        code = self.printed_code(outsider, caplog)
        assert "(Di, Eve)" in caplog.messages[-1]
        moved = outsider.post("/take-over/", {"code": code.lower()})
        assert moved.url == evening.contest.get_absolute_url()
        assert outsider.get(earlier.contest.get_absolute_url()).status_code == 200
        assert evening.get().status_code == 404
        assert "has been used" in owner.post("/take-over/", {"code": code}).text

    def test_it_lasts_at_least_ten_minutes_and_at_most_twenty(self, guest, caplog):
        night, now = Evening(guest).contest.night, timezone.now()
        take_over.print_codes(now)
        code = re.search(r"(\w{4} \w{4})  for", caplog.messages[-1])[1]
        found = [take_over.night_for(code, now + timedelta(minutes=m)) for m in (10, 20)]
        assert found == [night, None]

    def test_the_screen_code_is_no_use_and_guesses_are_throttled(self, guest, outsider):
        guess = {"code": Evening(guest).contest.code}
        statuses = [outsider.post("/take-over/", guess).status_code for _ in range(11)]
        assert statuses == [200] * 10 + [429]
