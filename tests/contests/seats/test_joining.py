"""Who gets a seat, and who has to wait for the host."""

import json

import pytest

from contests.bounds import MOST_NAMES_IN_A_NIGHT, MOST_WAITING_REQUESTS
from contests.models import Night, Person, SeatRequest
from contests.sockets import screen_view
from games.web import limits
from tests.support import records
from tests.support.evening import Evening
from tests.support.local import Visitor
from tests.support.phones import Phone, answer, seated

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def evening(guest):
    return Evening(guest)


@pytest.fixture
def code(evening):
    return evening.contest.code


@pytest.mark.parametrize("typed", ["Bo", " bO ", "b\u200bo\n", "B o"])
def test_a_guest_asks_and_the_host_admits(evening, code, typed):
    phone = Phone(code)
    assert (phone.ask(typed), phone.seat) == (None, None)
    assert "Waiting for the host" in phone.page().text
    assert evening.post("seats/", name="BO", seat="admit").status_code == 302
    assert (phone.seat, Person.objects.count()) == ("Bo", 3)
    assert "You are next!" in phone.page().text


def test_phones_join_during_set_up_and_the_host_types_no_names(guest):
    assert "guests" not in guest.get("/contests/new/").context
    page = guest.post("/contests/new/phones/", follow=True)
    guest.post("/contests/new/phones/")
    code = Night.objects.get().code
    assert code in page.text
    ana, _ = seated(guest, code, "Ana"), seated(guest, code, "Bo")
    assert "You are in!" in ana.page().text
    names = guest.get("/contests/new/").context["form"]["players"].value()
    Evening.at(guest, guest.post("/contests/new/", {"players": names, "game": "drop"}))
    assert (names, ana.page().context["due"].entrant.name) == (["Ana", "Bo"], "Ana")


def test_a_night_with_no_contest_yet_breaks_no_page(guest, staff):
    guest.post("/contests/new/phones/")
    night = Night.objects.get()
    seated(guest, night.code, "Ana")
    assert answer(guest, night.code, "rename", "Ana", new_name="Anna") is None
    assert guest.post("/take-over/").status_code == 200
    for _ in ["open", "lapsed"]:
        for path in ["/", "/contests/new/", "/contests/new/?pass"]:
            assert guest.get(path, follow=True).status_code == 200
        for path in ["", "results/", "night.json"]:
            assert guest.get(f"/tv/{night.code}/{path}").status_code == 200
        for path in ["", "contests/night/", f"contests/night/{night.pk}/change/"]:
            assert staff.get(f"/admin/{path}").status_code == 200
        records.jump(hours=25)


def test_three_taps_are_one_request(code):
    first = Phone(code)
    assert [first.ask("Di") for _ in range(3)] == [None] * 3
    assert SeatRequest.objects.get().device == first.device


def test_a_name_shows_to_nobody_but_the_host_until_it_is_admitted(guest, evening, code, outsider):
    def shown():
        pages = [outsider.get(f"/{path}/{code}/").text for path in ["tv", "join"]]
        return "Rude" in "".join(pages) + json.dumps(screen_view.load(code).standings)

    Phone(code).ask("<b>Rude")
    assert not shown()
    assert "&lt;b&gt;Rude" in evening.get().text
    answer(guest, code, "admit", "<b>Rude")
    assert shown()
    answer(guest, code, "remove", "<b>Rude")
    assert not shown()


def test_the_host_can_correct_a_name_before_anyone_sees_it(guest, code):
    phone = Phone(code)
    phone.ask("Rude")
    answer(guest, code, "admit", "Rude", new_name="Rudi")
    assert (phone.seat, Person.objects.filter(name="Rude").count()) == ("Rudi", 0)


def test_a_tap_that_was_meant_for_one_request_admits_no_other(guest, code):
    first, second = Phone(code), Phone(code)
    first.ask("Di")
    seen = SeatRequest.objects.get().pk
    first.ask("Rude")
    second.ask("Di")
    assert "No phone" in answer(guest, code, "admit", "Di", request=seen)
    assert "No phone" in answer(guest, code, "admit-new", up_to=seen)
    assert (first.seat, second.seat) == (None, None)


def test_admitting_all_takes_nobodys_seat(guest, code):
    ana, phones = seated(guest, code, "Ana"), [Phone(code) for _ in range(3)]
    for phone, name in zip(phones, ["Bo", "Ana", "Di"], strict=True):
        phone.ask(name)
    answer(guest, code, "admit-new", up_to=SeatRequest.objects.last().pk)
    assert [phone.seat for phone in [ana, *phones]] == ["Ana", "Bo", None, "Di"]


def test_letting_new_names_in_gives_away_no_name_that_has_a_seat_or_has_played(
    guest, evening, code
):
    evening.play(5)
    seated(guest, code, "Bo")
    removed = seated(guest, code, "Ed")
    answer(guest, code, "remove", "Ed")
    answer(guest, code, "joining", joining="open")
    phones = {name: Phone(code) for name in ["Ana", "Bo", "Cy", "Di", "Ed"]} | {"Flo": removed}
    for name, phone in phones.items():
        assert phone.ask(name) is None
    assert [name for name, phone in phones.items() if phone.seat] == ["Cy", "Di"]


def test_a_phone_that_lost_its_cookie_gets_its_seat_back_from_the_host(guest, code):
    old, new = seated(guest, code, "Bo"), Phone(code)
    assert "I had joined already" in new.page().text
    new.ask("Bo")
    assert "would lose it" in guest.get("/contests/new/").text
    assert (old.seat, new.seat) == ("Bo", None)
    for _ in range(2):
        assert answer(guest, code, "admit", "Bo") is None
        assert (old.seat, new.seat) == (None, "Bo")


def test_turning_an_impostor_away_leaves_the_seat_however_often_it_is_sent(guest, code):
    real, impostor = seated(guest, code, "Bo"), Phone(code)
    impostor.ask("Bo")
    request = SeatRequest.objects.get().pk
    for _ in range(2):
        answer(guest, code, "remove", "Bo", request=request)
    assert (real.seat, impostor.seat) == ("Bo", None)


def test_one_who_was_removed_by_mistake_can_come_back_under_a_corrected_name(guest, code):
    phone = seated(guest, code, "Bo")
    answer(guest, code, "remove", "Bo")
    assert "This phone has no seat" in phone.page().text
    answer(guest, code, "rename", "Bo", new_name="Bob")
    answer(guest, code, "admit", "Bob")
    assert (phone.seat, Person.objects.count()) == ("Bob", 3)


@pytest.mark.parametrize("both_seated", [False, True])
def test_a_seat_follows_its_person_through_a_merge(guest, evening, code, both_seated):
    misspelt = seated(guest, code, "Boo")
    right = seated(guest, code, "Bo") if both_seated else Phone(code)
    assert evening.rename("Boo", "Bo", merge="on") is None
    assert (right.seat, misspelt.seat) == (("Bo", None) if both_seated else (None, "Bo"))


def test_a_phone_has_one_seat(guest, code):
    phone = seated(guest, code, "Bo")
    assert phone.ask("bo") is None
    assert "has the seat of Bo" in phone.ask("Ana")


def test_the_host_can_stop_joining_and_so_does_the_nights_end(guest, evening, code):
    phone = seated(guest, code, "Bo")
    answer(guest, code, "joining", joining="closed")
    assert "stopped" in Phone(code).ask("Di")
    assert phone.seat == "Bo"
    answer(guest, code, "joining", joining="open")
    evening.do("end-night")
    assert "has ended" in Phone(code).ask("Di")
    assert Phone(code).page().url == f"/tv/{code}/results/"
    assert "The night is over" in phone.page().text


@pytest.mark.parametrize(
    ("name", "cause"), [("", "can be seen"), ("x" * 25, "too long"), ("a\0b", "control character")]
)
def test_a_bad_name_is_refused_with_its_cause(guest, code, name, cause):
    assert cause in Phone(code).ask(name)
    assert answer(guest, code, "admit", name)
    assert not SeatRequest.objects.exists()


def test_a_class_behind_one_address_fits_however_it_types(guest):
    guest.post("/contests/new/phones/")
    code = Night.objects.get().code
    answer(guest, code, "joining", joining="open")
    clown = Visitor()
    assert [clown.get("/join/AAAAAA/").status_code for _ in range(200)].count(404) == 15
    assert clown.get(f"/join/{code}/").status_code == 429
    for number in range(MOST_NAMES_IN_A_NIGHT):
        phone = Phone(code)
        assert {phone.get(f"/join/AAAAA{letter}/").status_code for letter in "ABC"} == {404}
        phone.cookies.clear()
        assert phone.page().status_code == 200
        assert phone.ask(f"Pupil {number}") is None
    assert Person.objects.exclude(seat="").count() == MOST_NAMES_IN_A_NIGHT
    assert "A night holds 32 names" in Phone(code).ask("One more")


def test_fresh_cookies_buy_only_so_many_guesses_and_lock_no_seat_out(guest, code):
    phone = seated(guest, code, "Bo")
    for _ in range(limits.WRONG_CODES_IN_ALL.per_minute):
        assert Visitor().get("/join/AAAAAA/").status_code == 404
    assert [who.get(f"/join/{code}/").status_code for who in [Visitor(), phone]] == [429, 200]


def test_only_so_many_may_wait(code):
    for number in range(MOST_WAITING_REQUESTS):
        assert Phone(code).ask(f"Guest {number}") is None
    response = Phone(code).post(f"/join/{code}/", {"name": "Late"})
    assert (response.status_code, "48 waiting phones" in response.text) == (429, True)


def test_correcting_a_name_takes_no_seat_from_another_phone(guest, code):
    bo = seated(guest, code, "Bo")
    Phone(code).ask("Boo")
    assert "has a seat already" in answer(guest, code, "admit", "Boo", new_name="bo")
    assert bo.seat == "Bo"
