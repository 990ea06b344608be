"""After a night has ended, its host turns out to want more."""

import pytest

from contests.models import Night
from tests.support import records
from tests.support.clubs import Circle
from tests.support.evening import Evening
from tests.support.phones import seated

pytestmark = pytest.mark.django_db(transaction=True)


def test_an_empty_lobby_hides_neither_the_last_night_nor_the_way_to_carry_it_on(guest):
    evening = Evening(guest, ["Ana", "Bo"])
    evening.play(1, 2)
    evening.end("ended")
    guest.post("/contests/new/phones/")

    here = evening.contest.get_absolute_url()
    assert f'href="{here}night/"' in guest.get("/").text
    assert f"{here}tools/carry-on/" in evening.get("night/").text
    assert evening.do("carry-on") is None
    assert Evening(guest).contest.code == evening.contest.code


@pytest.fixture
def circle(owner):
    circle = Circle(owner)
    circle.night(days_later=0, Ana=1, Bo=2)
    return circle


def play_one_more(circle, **fields):
    form = {"players": ["Ana", "Bo"], "game": "drop", "speed": "normal"}
    response = circle.owner.post("/contests/new/", form | {"club": circle.club.pk} | fields)
    evening = Evening.at(circle.owner, response)
    evening.play(1, 2)
    evening.end("ended")


def test_set_up_offers_to_carry_a_clubs_night_on_for_six_hours_and_that_is_ticked(circle, owner):
    records.jump(hours=5)
    page = owner.get("/contests/new/")
    assert "Carry on the night that has just ended" in page.text
    assert page.context["form"]["carry_on"].value()
    records.jump(hours=2)
    assert "carry_on" not in owner.get("/contests/new/").text


@pytest.mark.parametrize(("tick", "paid"), [("on", 10), ("", 20)])
def test_the_season_then_pays_once(circle, tick, paid):
    play_one_more(circle, carry_on=tick)
    assert circle.points["Bo"] == paid


def test_inviting_phones_carries_it_on_too(circle, owner):
    owner.post("/contests/new/phones/", {"club": circle.club.pk, "carry_on": "on"})
    play_one_more(circle)
    assert (Night.objects.count(), circle.points["Bo"]) == (1, 10)


def test_a_new_night_that_phones_have_joined_is_not_ended_to_carry_on_the_last(owner):
    Circle(owner).night(days_later=0, Ana=1, Bo=2)
    owner.post("/contests/new/phones/")
    lobby = Night.objects.open().get()
    seated(owner, lobby.code, "Cy")
    assert 'name="carry_on"' not in owner.get("/contests/new/").text
    assert Evening(owner, ["Cy", "Di"], carry_on=True).contest.night == lobby
