"""A club's pages say enough to explain its table, whoever has left or been renamed."""

from importlib import import_module

import pytest
from django.apps import apps

from tests.support.clubs import Circle

pytestmark = pytest.mark.django_db(transaction=True)


def page_of(circle, evening):
    return circle.get(f"nights/{evening.contest.night_id}/")


def test_signed_out_a_club_offers_a_way_in_whether_or_not_it_exists(circle, guest):
    for path in [circle.url, "/clubs/00000000-0000-4000-8000-000000000000/"]:
        response = guest.get(path)
        assert response.status_code == 404
        assert f"/accounts/login/?next={path}" in response.text
        assert circle.club.name not in response.text


def test_a_night_whose_winner_was_removed_still_says_who_won(circle):
    circle.night(Ana=5, Bo=2)
    assert circle.do("remove", "Ana") is None
    assert "former player" in circle.get().text


def test_the_admin_finds_a_member_by_their_new_name(circle, staff):
    night = circle.night(Ana=5, Bo=2)
    assert circle.do("rename", "Ana", name="Annika") is None
    link = f"/admin/contests/contest/{night.contest.pk}/"
    assert link in staff.get("/admin/contests/contest/", {"q": "annika"}).text
    assert link not in staff.get("/admin/contests/contest/", {"q": "annette"}).text


def test_a_nights_page_marks_its_guests(circle):
    night = circle.night(Ana=5, Bo=2, Cy=1)
    assert "Guests are left out" not in page_of(circle, night).text
    assert circle.do("guest", "Ana", is_guest="on") is None
    page = page_of(circle, night)
    assert [str(person) for person in page.context["guests"]] == ["Ana"]
    assert "Guests are left out" in page.text


def test_an_unfinished_contest_is_ranked_from_1_without_those_who_never_joined(circle):
    circle.night(Bo=2, Cy=1)
    night = circle.evening(["Ana", "Bo", "Cy"])
    night.play(9, 5)
    night.end("ended")
    ((_, scoreboard),) = page_of(circle, night).context["shown"]
    assert [(row.rank, str(row.entrant)) for row in scoreboard.standings] == [
        (1, "Bo"),
        (None, "Cy"),
    ]


def test_someone_new_who_is_new_already_keeps_their_name_and_mark(circle):
    night = circle.night(Ana=5, Bo=2)
    circle.do("rename", "Ana", name="Annika")
    circle.do("guest", "Annika", is_guest="on")
    people = night.contest.night.people.all()
    assert circle.do("match", night=night, **{f"person-{each.pk}": "" for each in people}) is None
    assert dict(circle.club.members.values_list("name", "is_guest")) == {
        "Annika": True,
        "Bo": False,
    }


def test_a_club_cannot_take_the_name_of_its_owners_other_one(circle):
    second = Circle(circle.owner, "Office")
    assert "already have a club" in second.do("rename", name=circle.club.name.upper())
    assert second.do("rename", name="OFFICE") is None


def test_a_season_that_was_closed_before_the_bands_keeps_its_points(circle):
    scores = {f"P{number}": number for number in range(1, 9)}
    circle.night(**scores)
    circle.next_season()
    migration = import_module("contests.migrations.0027_closed_seasons_keep_their_points")
    migration.keep_the_old_scale(apps, None)
    assert [season.pays_by_size for season in circle.club.seasons.all()] == [False, True]
