"""Removing a night, handing a club over, and the questions before a club is deleted."""

from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from django.utils import timezone

from contests.models import AccountLink, Club, Member, Night, Person, RemovedNight
from contests.nights import expiry
from tests.support import records
from tests.support.clubs import Circle

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def circle(owner):
    return Circle(owner)


def nights_left_after(days):
    async_to_sync(expiry.delete_past_retention)(timezone.now() + timedelta(days))
    return Night.objects.count()


class TestARemovedNight:
    def test_lasts_for_the_retention_again(self, circle):
        night = circle.night(days_later=400, Ana=2, Bo=1)
        circle.do("remove", night=night)
        assert "Removed nights" in circle.get("tools/").text
        assert [nights_left_after(days) for days in [0, 29.9, 30.1]] == [1, 1, 0]

    @pytest.mark.parametrize("closes", [False, True])
    def test_comes_back_as_it_was(self, circle, closes):
        circle.night(Ana=2, Bo=1)
        night = circle.night(days_later=90, Annie=1, Bo=2, Cy=4, Di=3)
        people = {each.name: each for each in night.contest.night.people.all()}
        chosen = {f"person-{each.pk}": each.member_id for each in people.values()}
        chosen[f"person-{people['Annie'].pk}"] = circle.member("Ana")
        assert circle.do("match", night=night, **chosen) is None
        circle.do("guest", "Cy", is_guest="on")
        circle.do("rename", "Di", name="Diana")
        if closes:
            circle.next_season()
            circle.do("guest", "Cy")
        before = circle.get("seasons.csv").text, circle.records
        circle.do("remove", night=night)
        assert "Diana" not in circle.get("seasons.csv").text
        assert circle.do("put-back", night=night) is None
        assert (circle.get("seasons.csv").text, circle.records) == before
        assert (nights_left_after(400), RemovedNight.objects.exists()) == (2, False)

    def test_does_not_bring_back_a_name_that_was_removed_meanwhile(self, circle):
        circle.night(Ana=2, Bo=1)
        night = circle.night(Ana=1, Bo=2)
        circle.do("remove", night=night)
        circle.do("remove", "Bo")
        assert "Bo" not in str(RemovedNight.objects.get().matches)
        circle.do("put-back", night=night)
        assert circle.points == {"Ana": 18, "A former player": 18}
        assert [*Person.objects.filter(name="Bo"), *Member.objects.filter(name="Bo")] == []

    def test_is_only_its_own_clubs_to_put_back(self, circle, other_user):
        night, other = circle.night(days_later=1, Ana=2, Bo=1), Circle(other_user)
        circle.do("remove", night=night)
        path = f"nights/{night.contest.night_id}/tools/put-back/"
        assert other_user.post(other.url + path).status_code == 404
        second = Circle(circle.owner, "The Office")
        night.post("keep/", club=second.club.pk)
        assert circle.owner.post(circle.url + path).status_code == 404


@pytest.mark.parametrize("path", ["{club}tools/delete/", "/accounts/delete/"])
def test_the_question_says_how_many_nights_go_and_offers_both_ways_out(circle, path):
    for _ in range(2):
        circle.night(Ana=2, Bo=1)
    page = circle.owner.get(path.format(club=circle.url)).text
    for words in ["2 nights", f"{circle.url}everything.json", f"{circle.url}tools/hand-over/"]:
        assert words in page


class TestHandingOver:
    @pytest.fixture
    def account_link(self, circle, other_user):
        circle.night(days_later=90, Ana=2, Bo=1)
        return AccountLink.objects.create(member_id=circle.member("Bo"), account=other_user.user)

    def test_the_club_outlives_its_founders_account(self, circle, other_user, account_link):
        AccountLink.objects.update(agreed=True)
        table, link = circle.table, circle.link
        assert circle.do("hand-over", heir=account_link.pk) is None
        assert circle.get("tools/").status_code == 404
        circle.owner.post("/accounts/delete/", {"password": records.PASSWORD})
        circle.owner = other_user
        assert (nights_left_after(1), circle.table, circle.link) == (1, table, link)

    def test_only_to_an_account_that_the_owner_has_agreed_to(self, circle, account_link):
        assert "This is me" in circle.get("tools/hand-over/").text
        assert circle.do("hand-over", heir=account_link.pk)
        assert Club.objects.get().owner == circle.owner.user

    @pytest.mark.parametrize(
        ("names", "cause"), [(["the flat"], "already has a club"), ("ABCDEFGHIJ", "at most 10")]
    )
    def test_and_that_has_room_for_it(self, circle, other_user, account_link, names, cause):
        AccountLink.objects.update(agreed=True)
        for name in names:
            Circle(other_user, name)
        assert cause in circle.do("hand-over", heir=account_link.pk)
