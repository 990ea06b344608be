"""Founding a club, giving it nights, and hosting them."""

from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from django.utils import timezone

from contests.models import Club, ClubNight, Contest, Night, Score
from contests.nights import expiry
from games.models import PersonalBest
from tests.support import records
from tests.support.clubs import Circle
from tests.support.evening import ELEVEN, Evening
from tests.support.local import Visitor

SET_UP = {"players": ["Ana", "Bo"], "game": "drop"}


def ended_night(host, **scores):
    evening = Evening(host, list(scores))
    evening.play(*scores.values())
    evening.end("ended")
    return evening


def test_a_host_without_an_account_signs_up_on_the_way_and_keeps_tonight(transactional_db, guest):
    evening = Evening(guest, ["Ana", "Bo"])
    evening.play(1, 2)
    pages = [evening.get(), evening.get("night/"), guest.get("/contests/new/"), guest.get("/me/")]
    assert not any(
        "club"
        in page.text.split("<main")[1].lower().replace('name="club"', "").replace("data-club", "")
        for page in pages
    )
    evening.end("ended")
    keep = f"{evening.contest.get_absolute_url()}keep/"
    assert keep in evening.get("night/").text
    assert "Sign in or sign up first" in guest.post(keep, {"name": "Us"}).text
    assert f"/accounts/signup/?next={keep}" in guest.get(keep).text

    form = {"username": "ana", "password1": records.PASSWORD, "password2": records.PASSWORD}
    assert guest.post(f"/accounts/signup/?next={keep}", form).url == keep
    club = guest.post(keep, {"name": " Us "}).url
    table = guest.get(f"{club}season.json").json()["table"]
    assert table[0] == {"rank": 1, "name": "Bo", "points": 10, "nights": 1, "wins": 1}
    assert not PersonalBest.objects.exists()


def test_signing_up_leads_to_no_other_site(transactional_db, guest):
    form = {"username": "ana", "password1": records.PASSWORD, "password2": records.PASSWORD}
    assert guest.post("/accounts/signup/?next=//example.org/", form).url == "/me/"


@pytest.mark.parametrize(
    ("name", "cause"),
    [("x" * 41, "at most 40 characters"), ("\u200b", "can be seen"), ("the  FLAT", "already have")],
)
def test_a_bad_name_is_refused_and_shown_again(circle, owner, name, cause):
    circle.night(Ana=1, Bo=2)
    page = owner.post("/clubs/new/", {"name": name}).text
    assert (cause in page, f'value="{name}"' in page, Club.objects.count()) == (True, True, 1)


def test_a_form_sent_twice_makes_one_club_and_an_account_has_ten_at_most(circle, owner):
    assert Circle(owner).club == circle.club
    for number in range(9):
        Circle(owner, f"Club {number}")
    assert "at most 10 clubs" in owner.post("/clubs/new/", {"name": "More"}).text


def test_a_night_goes_to_one_club_once_and_only_to_ones_own(circle, owner, other_user):
    second, foreign = Circle(owner, "Work"), Circle(other_user)
    evening = ended_night(owner, Ana=1, Bo=2)
    for club in [foreign.club.pk, "nonsense"]:
        assert evening.post("keep/", club=club).status_code == 404
        assert "not one of your clubs" in owner.post("/contests/new/", SET_UP | {"club": club}).text
    assert evening.post("keep/", club=circle.club.pk).status_code == 302
    for fields in [{"club": circle.club.pk}, {"club": second.club.pk}, {"name": "A third"}]:
        assert "already kept by The Flat" in evening.post("keep/", **fields).text
    assert (ClubNight.objects.get().club, Club.objects.count()) == (circle.club, 3)

    circle.evening(["Ana", "Bo"])
    refused = owner.post("/contests/new/", SET_UP | {"club": second.club.pk})
    assert ("already kept by The Flat" in refused.text, Contest.objects.count()) == (True, 2)


def test_a_night_that_can_no_longer_be_read_cannot_be_given(circle, owner):
    evening = ended_night(owner, Ana=1, Bo=2)
    records.jump(days=7)
    assert evening.post("keep/", club=circle.club.pk).status_code == 404


@pytest.mark.parametrize("how", ["ended", "lapsed", "followed by another"])
def test_it_pays_once_it_has_ended_however_that_was(circle, how):
    evening = circle.evening(["Ana", "Bo"])
    evening.play(1, 2)
    evening.rematch()
    evening.play(9)
    assert circle.table == []
    evening.end(how)
    assert circle.table == [(1, "Bo", 10, 1, 1), (2, "Ana", 8, 1, 0)]
    assert circle.records == [("Bo", 2)]


def test_heats_without_a_final_pay_as_the_nights_table_has_them(circle):
    evening = circle.evening(ELEVEN)
    evening.play(6, 5, 4, 3, 2, 1)
    evening.end("lapsed")
    assert list(circle.points.items())[:2] == [("P1", 10), ("P2", 8)]


def test_carrying_on_takes_it_off_the_table_until_it_ends_again(circle):
    evening = circle.night(days_later=0, Ana=1, Bo=2)
    evening.do("carry-on")
    assert circle.table == []
    evening.do("discard")
    evening.end("ended")
    assert (circle.table, circle.records) == ([], [])


def test_a_retake_that_was_begun_and_left_costs_the_season_nothing(circle):
    evening = circle.evening(["Ana", "Bo"])
    first, _ = evening.play(1, 2)
    evening.do("retake", turn=first.pk)
    evening.play(5, over=False)
    evening.end("lapsed")
    assert evening.table == [(1, "Bo", 2, 1), (2, "Ana", 1, 0)]
    assert circle.points == {"Bo": 10, "Ana": 8}


def test_housekeeping_never_deletes_what_a_club_keeps(circle, guest):
    kept, given_back = circle.night(Ana=1, Bo=2), circle.night(Ana=3, Bo=2)
    ended_night(guest, Cy=1, Di=2)
    assert circle.do("remove", night=given_back) is None
    async_to_sync(expiry.delete_past_retention)(timezone.now() + timedelta(days=4000))
    records.jump(days=4000)
    assert Night.objects.get() == kept.contest.night
    assert (circle.points, circle.records) == ({"Bo": 10, "Ana": 8}, [("Bo", 2)])
    replay = f"{circle.link}sessions/{kept.played['Bo'].session_id}/"
    assert [guest.get(replay + file).status_code for file in ["", "frames.json"]] == [200, 200]

    assert circle.do("delete") is None
    async_to_sync(expiry.delete_past_retention)(timezone.now())
    assert Night.objects.count() == Score.objects.count() == 0


def test_names_are_matched_and_the_host_can_correct_the_match(circle, owner):
    circle.night(Robert=3, Sam=2, Ana=1)
    evening = ended_night(owner, Bobby=3, Sam=2, ANA=1)
    assert evening.post("keep/", club=circle.club.pk).url.endswith("/match/")
    assert circle.points == {"Sam": 16, "Ana": 12, "Robert": 10, "Bobby": 10}

    def match(*members):
        people = evening.contest.night.people.all()
        chosen = [circle.member(name) if name else "" for name in members]
        fields = {f"person-{p.pk}": pk for p, pk in zip(people, chosen, strict=False)}
        return circle.do("match", night=evening, **fields)

    assert "are in the same contest" in match("Ana", "Sam", "Ana")
    assert "has changed since" in match("Robert")
    assert match("Robert", "", "Ana") is None
    assert circle.points == {"Robert": 20, "Ana": 12, "Sam": 8, "Sam 2": 8}
    assert circle.club.members.count() == 4


def test_a_name_that_is_corrected_during_the_night_leaves_no_trace(circle):
    circle.night(Ana=1, Bo=2)
    evening = circle.evening(["Anna", "Bo", "Joke"])
    evening.do("withdraw", "Joke")
    evening.play(2, 1)
    evening.rename("Anna", "Ana")
    evening.rename("Bo", "Cy")
    evening.end("ended")
    assert circle.points == {"Ana": 18, "Bo": 10, "Cy": 8}
    assert circle.club.members.count() == 3


def test_the_next_night_starts_warm_on_another_device(circle, owner):
    first = circle.evening(["Ana", "Bo", "Cy"], turn_pieces=40)
    url = first.contest.get_absolute_url()
    owner.post(f"{url}controls/{first.entrant('Cy')}/", {"mirrored": True}, "application/json")
    first.play(50, 20, 10)
    owner.post(f"{url}language/{first.entrant('Cy')}/", {"lang": "de"})
    records.jump(days=40)

    laptop = Visitor(owner.user)
    page = laptop.get("/contests/new/")
    assert (page.context["form"]["turn_pieces"].value(), page.text.count('value="Cy"')) == (40, 1)
    fields = {"turn_pieces": 40, "even_out": "on", "warm_up": "on", "club": circle.club.pk}
    fields |= {"players": ["cy", "Ana", "Di"], "game": "drop"}
    assert laptop.post("/contests/new/forecast/", fields).json()["even_out"].startswith("Di plays")
    evening = Evening.at(laptop, laptop.post("/contests/new/", fields))
    assert (evening.queue[:7], evening.column("head_start")["cy"]) == ("Di0 cy1", 40)
    cy, _, di = evening.contest.night.people.all()
    assert (cy.preferences, cy.language, cy.badge, di.badge) == ({"mirrored": True}, "de", 2, 3)


def test_par_is_the_mean_of_the_last_five_turns_on_the_same_terms(circle):
    for score in [90, 10, 10, 10, 10]:
        circle.night(Ana=score, Bo=0)
    other_terms = circle.evening(["Ana", "Bo"], turn_pieces=10)
    other_terms.play(70, 0)
    evening = circle.evening(["Ana", "Bo"], even_out=True)
    assert evening.column("head_start")["Bo"] == 20
    evening.play(10, 0)
    evening.rematch()
    assert evening.column("head_start")["Bo"] == 10


def test_someone_who_is_away_for_months_leaves_the_chips_and_keeps_their_history(circle, owner):
    circle.night(days_later=100, Ana=1, Bo=2)
    circle.night(days_later=400, Ana=1, Cy=2)
    ((_, chips),) = Visitor(owner.user).get("/contests/new/").context["clubs"].regulars
    assert ([each.name for each in chips], circle.points["Bo"]) == (["Ana", "Cy"], 10)


def test_a_night_that_was_begun_without_a_club_is_not_offered_to_one(circle, owner):
    assert owner.get("/contests/new/").context["form"]["club"].value() == circle.club.pk
    Evening(owner)
    assert owner.get("/contests/new/").context["form"]["club"].value() is None


def test_a_rematch_the_next_day_and_inviting_phones_each_begin_a_night_of_the_club(circle, owner):
    evening = circle.evening(["Ana", "Bo"])
    evening.play(1, 2)
    records.jump(hours=7)
    evening.post("rematch/")
    Visitor(owner.user).post("/contests/new/phones/", {"club": circle.club.pk})
    assert circle.club.nights.count() == Night.objects.count() == 3


def test_any_of_the_owners_devices_can_act_and_take_over(circle, owner, other_user):
    evening, phone = circle.evening(["Ana", "Bo"]), Visitor(owner.user)
    url = evening.contest.get_absolute_url()
    take_over = f"{circle.url}nights/{evening.contest.night_id}/host/"
    assert all(take_over in phone.get(path).text for path in [url, "/contests/new/", circle.url])
    assert phone.post(f"{url}add/", {"name": "Cy"}).status_code == 302
    assert "too alike" in phone.post(f"{url}add/", {"name": "Cy"}).context["cause"]
    assert other_user.post(take_over).status_code == other_user.get(url).status_code == 404
    assert phone.post(take_over).url == url
    assert "Pass to" in phone.get(url).text
    owner.logout()
    assert owner.get(url).status_code == 404


def test_a_rename_keeps_a_match_that_it_only_lengthens_and_a_newcomers_standing(circle):
    circle.night(Sam=2, Bo=1)
    evening = circle.evening(["Sam", "Vi"])
    evening.play(1, 2)
    circle.do("guest", "Vi", is_guest="on")
    evening.rename("Vi", "Ivy")
    evening.rename("Sam", "Sam B")
    circle.evening(["Sam B", "Sam"]).play(2, 1)
    evening.end("ended")
    assert circle.points == {"Sam": 20, "Bo": 8, "Sam 2": 8}


def test_a_stranger_with_a_members_name_changes_none_of_their_settings(circle, owner):
    circle.night(Sam=2, Bo=1)
    evening = ended_night(owner, Sam=1, Bo=2)
    evening.contest.night.people.update(language="de")
    evening.post("keep/", club=circle.club.pk)
    assert set(circle.club.members.values_list("language", flat=True)) == {""}


def test_a_night_that_was_left_open_can_be_ended_from_the_clubs_page(circle, owner):
    evening = circle.evening(["Ana", "Bo"])
    evening.play(1, 2)
    records.jump(hours=12)
    phone, end = Visitor(owner.user), f"{evening.contest.get_absolute_url()}end-night/"
    assert (end in phone.get(circle.url).text, phone.get(end).status_code) == (True, 200)
    phone.post(end)
    assert circle.points == {"Bo": 10, "Ana": 8}


def test_after_inviting_phones_the_club_can_still_be_changed(circle, owner):
    owner.post("/contests/new/phones/", {"club": circle.club.pk})
    assert '<select id="club"' in owner.get("/contests/new/").text
    owner.post("/contests/new/", SET_UP | {"club": ""})
    assert not ClubNight.objects.exists()


def test_an_invitation_that_led_to_nothing_is_neither_listed_nor_kept(circle, owner):
    owner.post("/contests/new/phones/", {"club": circle.club.pk})
    records.jump(days=40)
    assert not circle.get().context["nights"]
    async_to_sync(expiry.delete_past_retention)(timezone.now())
    assert not Night.objects.exists()
