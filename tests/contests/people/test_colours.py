"""A person's colour is the same everywhere, and they can pick it."""

import pytest

from contests.models import Member, Person, Regular
from contests.people.badges import badge_classes, colour_of, in_colour, mark_of, next_badge
from contests.sockets import screen_view
from tests.support.clubs import Circle
from tests.support.evening import Evening
from tests.support.local import Visitor
from tests.support.phones import seated

pytestmark = pytest.mark.django_db(transaction=True)


def pick(evening, name, colour):
    return evening.refusal(f"colour/{evening.entrant(name)}/", colour=colour)


def worn(evening):
    return dict(evening.contest.night.people.values_list("name", "badge"))


def test_the_first_96_badges_all_look_different():
    taken = []
    for _ in range(96):
        taken.append(next_badge(taken))
    assert taken[:12] == list(range(12))
    assert len(set(map(badge_classes, taken))) == 96


def test_a_mark_is_kept_unless_somebody_has_it_in_that_colour():
    kept = in_colour(5, 0, [], [])
    assert badge_classes(kept) == "colour-5 mark-0"
    for other in [in_colour(5, 0, [kept], []), in_colour(5, 0, [], [kept])]:
        assert (colour_of(other), mark_of(other) != 0) == (5, True)
    assert in_colour(5, 0, range(96), []) is None


def test_a_colour_picked_on_the_tablet_reaches_the_screen_the_host_and_the_phones(guest):
    evening = Evening(guest)
    code = evening.contest.code
    phone = seated(guest, code, "Bo")
    before = phone.page().context["phone"]
    assert [pick(evening, "Ana", 7), pick(evening, "Ana", 7)] == [None, None]
    assert screen_view.load(code).standings["detail"]["rows"][0]["badge"] == "colour-7 mark-0"
    assert phone.page().context["phone"] != before


def test_a_phone_picks_for_its_own_seat(guest):
    evening = Evening(guest)
    phone = seated(guest, evening.contest.code, "Bo")
    answer = phone.post(phone.page().context["colour_url"], {"colour": 9})
    assert answer.url == f"/join/{phone.code}/"
    assert badge_classes(worn(evening)["Bo"]) == "colour-9 mark-1"


def test_the_picker_shows_ones_own_colour_and_those_that_are_taken(guest):
    evening = Evening(guest)
    code = evening.contest.code
    pages = [evening.get(), seated(guest, code, "Bo").page()]
    for page, own in zip(pages, ["Red", "Blue"], strict=True):
        markup = page.text.partition('data-live="colours"')[2].partition("</form>")[0]
        assert (markup.count("<button"), markup.count(" disabled")) == (12, 2)
        assert f'aria-label="{own}" aria-pressed="true"' in markup


@pytest.mark.parametrize("colour", ["", "12", "-1", "red", "٣"])
def test_only_the_twelve_colours_can_be_picked(guest, colour):
    evening = Evening(guest)
    assert evening.post(f"colour/{evening.entrant('Ana')}/", colour=colour).status_code == 400


def test_a_taken_colour_is_refused_and_none_changes_once_the_night_has_ended(guest):
    evening = Evening(guest)
    assert pick(evening, "Ana", 1).startswith("Somebody else has that colour")
    evening.end("ended")
    assert pick(evening, "Ana", 7) is None
    assert worn(evening)["Ana"] == 0


def test_a_colour_is_shared_once_none_is_free_but_never_with_the_same_mark(guest):
    evening = Evening(guest, [f"P{number}" for number in range(24)])
    refusals = [pick(evening, f"P{number}", 0) for number in range(1, 8)]
    assert refusals == [None] * 6 + ["Too many people have that colour already. Pick another."]
    assert len(set(worn(evening).values())) == 24


def test_a_latecomer_is_not_given_a_colour_that_has_been_picked(guest):
    evening = Evening(guest)
    pick(evening, "Ana", 3)
    pick(evening, "Bo", 0)
    for name in ["Di", "Ed"]:
        evening.do("add", name=name)
    assert len(set(map(colour_of, worn(evening).values()))) == 5


def test_regulars_get_the_same_badges_next_time_whoever_is_listed_first(guest):
    first = Evening(guest)
    pick(first, "Bo", 7)
    first.end("ended")
    offered = guest.get("/contests/new/").context["regulars"]
    assert {each.name: each.badge for each in offered} == worn(first)
    second = Evening(guest, ["New", "Cy", "Bo"])
    second.do("add", name="Ana")
    assert worn(second).items() > worn(first).items()
    assert len(set(map(colour_of, worn(second).values()))) == 4


def test_of_two_regulars_with_one_badge_the_older_keeps_it(guest):
    Evening(guest).end("ended")
    Regular.objects.update(badge=5)
    Regular.objects.filter(name="Cy").update(badge=None)
    badges = worn(Evening(guest, ["Cy", "Bo", "Ana"]))
    assert (badges["Ana"], len(set(badges.values()))) == (5, 3)


def test_a_regular_whose_name_was_mistyped_gets_their_badge_with_the_correction(guest):
    Evening(guest).end("ended")
    evening = Evening(guest, ["Anx", "Bo"])
    evening.rename("Anx", "Ana")
    assert worn(evening)["Ana"] == Regular.objects.get(name="Ana").badge == 0


def test_a_members_pick_goes_to_the_club_and_avoids_an_absent_members_badge(owner):
    circle = Circle(owner)
    circle.night(Ana=3, Bo=2, Cy=1)
    Member.objects.filter(name="Cy").update(badge=in_colour(7, 0, [], []))
    laptop = Visitor(owner.user)
    evening = circle.evening(["Ana", "Bo"], host=laptop)
    assert pick(evening, "Ana", 7) is None
    badges = dict(Member.objects.values_list("name", "badge"))
    assert badges["Ana"] == worn(evening)["Ana"] != badges["Cy"]
    evening.end("ended")
    assert worn(circle.evening(["New", "Ana"]))["Ana"] == badges["Ana"]


def test_a_night_that_is_given_to_a_club_takes_on_its_members_badges(owner):
    circle = Circle(owner)
    circle.night(Ana=2, Bo=1)
    laptop = Visitor(owner.user)
    Evening(laptop, ["New", "Bo", "Ana"])
    evening = circle.evening(["New", "Bo", "Ana"], host=laptop)
    evening.play(3, 2, 1)
    on_laptop = Regular.objects.filter(device=laptop.device)
    for rows in [Member.objects, on_laptop]:
        assert dict(rows.values_list("name", "badge")) == worn(evening)
    assert (worn(evening)["Ana"], len(set(worn(evening).values()))) == (0, 3)


def test_a_rename_to_a_members_name_brings_their_badge_on_any_device(owner):
    circle = Circle(owner)
    circle.night(Ana=2, Bo=1)
    evening = circle.evening(["Anx", "Bo"], host=Visitor(owner.user))
    evening.rename("Anx", "Ana")
    for model in [Person, Member, Regular]:
        assert {each.badge for each in model.objects.filter(name="Ana")} == {0}


def test_a_merge_that_is_undone_leaves_no_two_members_with_one_badge(owner):
    circle = Circle(owner)
    circle.night(Ana=2, Jon=1)
    circle.night(Ana=2, John=1)
    circle.do("merge", "Jon", into=circle.member("John"))
    circle.evening(["Ana", "New"], host=Visitor(owner.user)).play(2, 1)
    assert circle.do("undo-merge", "Jon") is None
    assert len({member.badge for member in Member.objects.all()}) == 4


def test_a_merge_in_the_club_shows_at_once_in_the_night_that_is_under_way(owner):
    circle = Circle(owner)
    circle.night(Ana=2, Jon=1)
    evening = circle.evening(["Ana", "John"])
    evening.play(2, 1)
    assert circle.do("merge", "John", into=circle.member("Jon")) is None
    assert worn(evening)["John"] == Member.objects.get(name="Jon").badge
