"""The lobby, and who is in the next contest."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.urls import reverse

from contests.models import Night, Person, SeatRequest
from tests.support import records
from tests.support.evening import Evening
from tests.support.phones import Phone, answer, open_lobby, seated, start_from_lobby

pytestmark = pytest.mark.django_db

FIVE = ["Ana", "Bo", "Cy", "Di", "Ed"]


def guests(host):
    return [person.name for person in host.get("/contests/new/").context["guests"]]


def test_new_names_get_in_unasked_until_play_begins(guest):
    code, (ana, bo) = open_lobby(guest, ["Ana", "Bo"])
    twin = Phone(code)
    twin.ask("ana")
    assert (ana.seat, bo.seat, twin.seat) == ("Ana", "Bo", None)
    evening = Evening.at(guest, start_from_lobby(guest))
    late = Phone(code)
    late.ask("Cy")
    assert late.seat is None
    answer(guest, code, "admit", "Cy")
    assert evening.get("standings.json").json()["playing"] == ["Ana", "Bo", "Cy"]


def test_someone_who_comes_in_mid_contest_is_in_the_next(guest):
    code, _ = open_lobby(guest, ["Ana", "Bo"])
    evening = Evening.at(guest, start_from_lobby(guest))
    evening.play(1)
    late = seated(guest, code, "Cy")
    assert "You are in the next contest" in late.page().text
    evening.play(2)
    evening.rematch()
    assert evening.queue == "Ana1 Bo1 Cy1"


def test_a_tap_removes_a_name_and_that_phone_then_needs_the_host(guest):
    code, (_, joker) = open_lobby(guest, ["Ana", "Rude"], ["Gran"])
    for name in ["Rude", "Gran", "Gran"]:
        assert answer(guest, code, "leave-out", name) is None
    joker.ask("Ruder")
    assert (guests(guest), joker.seat) == (["Ana"], None)
    assert Phone(code).page().context["free"] == []
    assert "It takes two" in start_from_lobby(guest).text


def test_names_that_the_host_typed_are_a_tap_away_on_a_phone(guest):
    code, _ = open_lobby(guest, without_phones=["Ana", "Bo"])
    answer(guest, code, "line-up", players="Gran, ana and Tom")
    phone = Phone(code)
    assert [each.name for each in phone.page().context["free"]] == ["Ana", "Bo", "Gran", "Tom"]
    phone.ask("Bo")
    assert (phone.seat, guests(guest)) == ("Bo", ["Ana", "Bo", "Gran", "Tom"])


def test_a_name_that_is_still_in_its_box_plays_too(guest):
    open_lobby(guest, ["Ana"])
    evening = Evening.at(guest, start_from_lobby(guest, players="Gran, Tom, ANA"))
    assert list(evening.scores) == ["Ana", "Gran", "Tom"]


def test_a_bad_name_or_one_too_many_changes_nothing(guest):
    code, _ = open_lobby(guest, without_phones=[f"P{n}" for n in range(31)])
    assert "24" in answer(guest, code, "line-up", players="x" * 25)
    assert "A night holds 32" in answer(guest, code, "line-up", players="Gran, Tom")
    assert len(guests(guest)) == Person.objects.count() == 31


def test_everyone_plays_at_once_and_each_kind_says_how_long_it_takes(guest):
    open_lobby(guest, FIVE, ["Gran"])
    form = guest.get("/contests/new/").context["form"]
    assert (form["together"].value(), form["party"].value()) == (True, True)
    fields = {"lobby": "on", "game": "fall"}
    at_once = guest.post("/contests/new/forecast/", fields | {"together": "on"}).json()
    in_turns = guest.post("/contests/new/forecast/", fields).json()
    assert at_once["kinds"] == ["About 7 min", "About 1 min", "About 3 min", "5 min or more"]
    assert in_turns["kinds"] == ["About 25 min", "About 8 min", "About 18 min", "32 min or more"]


def test_playing_again_makes_heats_when_a_room_that_takes_turns_has_grown(guest):
    code, _ = open_lobby(guest, [f"P{n}" for n in range(8)])
    evening = Evening.at(guest, start_from_lobby(guest, together=""))
    evening.play(*range(8))
    seated(guest, code, "Late")
    evening.rematch()
    assert evening.contest.title.startswith("Heat 1 of 2")


def test_correcting_a_name_in_the_list_renames_its_phone(guest):
    _, (ana, _bo) = open_lobby(guest, ["Anna", "Bo"])
    assert guest.get("/contests/new/?pass").context["page"]["seated"] == ["Anna", "Bo"]
    fields = {"players": ["Ana", "Bo"], "game": "fall", "was": "Anna", "now": "Ana"}
    assert guest.post("/contests/new/", fields).status_code == 302
    assert (ana.seat, Person.objects.count()) == ("Ana", 2)
    assert not Night.objects.get().on_phones


def test_a_phone_is_offered_the_name_that_it_had_last_time(guest):
    _, (ana, _bo) = open_lobby(guest, ["Ana", "Bo"])
    Evening.at(guest, start_from_lobby(guest)).end("ended")
    ana.code, _ = open_lobby(guest)
    assert ana.page().context["last_time"] == "Ana"
    assert Phone(ana.code).page().context["last_time"] == ""


def test_the_language_chosen_on_the_join_form_follows_to_the_hosts_device(guest):
    evening = Evening(guest)
    phone = Phone(evening.contest.code)
    phone.post(reverse("language"), {"lang": "fr"})
    phone.ask("Ana")
    answer(guest, phone.code, "admit", "Ana")
    turn = evening.scoreboard.due.pk
    assert evening.get(f"?turn={turn}")["Content-Language"] == "fr"


def test_asking_again_from_another_browser_goes_to_the_host(guest):
    evening = Evening(guest)
    lost, again = Phone(evening.contest.code), Phone(evening.contest.code)
    assert [phone.ask("Di") for phone in (lost, again)] == [None, None]
    assert "More than one phone" in evening.get().text
    answer(guest, lost.code, "admit", "Di")
    assert (lost.seat, again.seat, evening.get().context["waiting"]) == (None, "Di", [])
    assert "has not let it in" in lost.page().text


def test_admit_all_takes_as_many_as_fit(guest):
    evening = Evening(guest, [f"P{n}" for n in range(30)])
    phones = [Phone(evening.contest.code) for _ in range(4)]
    for phone, name in zip(phones, ["Ana", "Bo", "Cy", "P1"], strict=True):
        phone.ask(name)
    assert answer(guest, phones[0].code, "admit-new", up_to=10**6) is None
    assert [phone.seat for phone in phones] == ["Ana", "Bo", None, "P1"]
    assert "A night holds 32" in answer(guest, phones[0].code, "admit-new", up_to=10**6)


def test_a_removed_phone_is_listed_for_ten_minutes(guest):
    evening = Evening(guest)
    phone = seated(guest, evening.contest.code, "Ana")
    answer(guest, phone.code, "remove", "Ana")
    assert "has removed it" in phone.page().text
    assert "Admit after all" in evening.get("tools/").text
    SeatRequest.objects.update(changed_at=F("changed_at") - timedelta(minutes=10))
    assert "Admit after all" not in evening.get("tools/").text


def test_a_form_leads_back_only_to_this_site(guest):
    code, _ = open_lobby(guest, ["Ana"])
    for named, expected in [("/me/", "/me/"), ("//elsewhere.example/", "/contests/new/")]:
        fields = {"seat": "leave-out", "name": "Nobody"}
        assert guest.post(f"/nights/{code}/seats/?next={named}", fields).url == expected


def test_a_phone_has_its_news_on_any_page_and_nobody_else_does(guest):
    code, (ana, _bo) = open_lobby(guest, ["Ana", "Bo"])
    ana.page()
    for path in ["/", "/me/", "/drop/how-to-play/", f"/tv/{code}/", f"/tv/{code}/results/"]:
        assert f"/join/{code}/news/" in ana.get(path).text, path
        assert "seat-call" not in guest.get(path).text
    assert "data-is-up" not in ana.page("news/").text
    start_from_lobby(guest)
    assert "data-is-up" in ana.page("news/").text
    assert Phone(code).page("news/").status_code == 404
    ana.cookies["blockfall_seat"] = "../x"
    assert "seat-call" not in ana.get("/me/").text


def test_a_phone_names_each_winner_and_its_own_place_in_words(guest):
    _, (ana, _bo) = open_lobby(guest, ["Ana", "Bo"])
    evening = Evening.at(guest, start_from_lobby(guest))
    evening.play(1, 2)
    assert "data-appears-in" in ana.page().text
    records.jump(seconds=6)
    page = ana.page().text
    assert "data-appears-in" not in page
    assert ">Bo</bdi> wins!" in page
    assert "You finished in place <b>2</b> of 2, with a score of 1." in page
    evening.rematch()
    evening.play(9)
    evening.end("ended")
    page = ana.page().text
    assert ">Bo</bdi> wins the night!" in page
    assert "place <b>2</b> of 2, with 1 point." in page
    assert "<b>1</b>" not in page
    assert ana.post(f"/join/{ana.code}/colour/", {"colour": 5}).status_code == 302


def test_what_was_chosen_goes_along_from_one_way_in_to_the_other(guest):
    Evening(guest).play(1, 2, 3)
    chosen = {"players": "Gran", "game": "drop", "speed": "slow", "even_out": "on"}
    lobby = guest.post("/contests/new/phones/", chosen, follow=True).context
    values = [lobby["form"][name].value() for name in ["game", "speed", "even_out"]]
    assert values == ["drop", "slow", True]
    phone = Phone(lobby["night"].code)
    phone.ask("Di")
    listed = guest.get("/contests/new/?pass").context["form"]["players"].value()
    assert (phone.seat, listed) == ("Di", ["Ana", "Bo", "Cy", "Gran", "Di"])
