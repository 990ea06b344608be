"""What a phone says about its person's place, and when they are up."""

import json

import pytest

from contests.live import playing
from contests.seats.phone_view import Result
from contests.sockets import screen_view
from tests.support import records
from tests.support.evening import ELEVEN, Evening
from tests.support.phones import answer, seated

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_phone_follows_its_person_through_a_contest(guest):
    evening = Evening(guest)
    phone = seated(guest, evening.contest.code, "Cy")
    for score, words in [(5, "up in 2 turns"), (3, "You are next!"), (4, "Your turn, ")]:
        assert words in phone.page().text
        evening.play(score)
    assert phone.page().context["phone"].result == Result(("Ana",), 2, 4, 3)


def test_one_who_arrives_during_a_contest_is_told_and_is_in_the_next(guest):
    evening = Evening(guest, ["Ana", "Bo"])
    phone = seated(guest, evening.contest.code, "Di")
    assert "You are in the next contest" in phone.page().text
    evening.play(1, 2)
    form = guest.get(f"/contests/new/?after={evening.contest.pk}").context["form"]
    assert form["players"].value() == ["Ana", "Bo", "Di"]
    evening.rematch()
    assert evening.queue == "Ana1 Bo1 Di1"


def test_a_phone_follows_its_person_through_the_heats(guest):
    evening = Evening(guest, ELEVEN)
    code = evening.contest.code
    second, third, later = (seated(guest, code, name) for name in ["P2", "P3", "P9"])
    assert "You play in heat 2." in later.page().text
    evening.play(16, 15, 14, 13, 12, 11)
    page = second.page().text
    assert ("through to the final!" in page, "wins!" in page) == (True, False)
    assert "place <b>3</b> of 6" in third.page().text
    detail = screen_view.load(code).standings["detail"]
    assert detail["heat"] == {
        "through": [evening.entrant("P1"), evening.entrant("P2")],
        "next": "Next: Heat 2 of 2, with P7, P8, P9, P10 and P11.",
    }
    for words in ["The first two of each heat", "The final is on."]:
        evening.follow(evening.post("next-heat/"))
        assert words in third.page().text
        evening.play(5, 4, 3, 2)
        if evening.scoreboard.due:
            evening.play(1)
    assert [number for number, _ in evening.get("night/").context["shown"]] == [1, 1, 1]


def test_a_phone_that_is_up_has_news_when_its_card_would_change(guest):
    evening = Evening(guest)
    phone, versions = seated(guest, evening.contest.code, "Bo"), set()
    for change in [
        lambda: evening.play(1),
        lambda: evening.do("head-start", name="Ana", points=500),
        lambda: evening.rename("Cy", "Cyril"),
    ]:
        change()
        versions.add(phone.page().context["phone"])
    assert len(versions) == 3


def test_a_host_who_takes_a_seat_plays_it_from_the_contests_page(guest):
    evening = Evening(guest, together=True)
    code = evening.contest.code
    seated(guest, code, "Ana")
    page = guest.post(f"/join/{code}/", {"name": "Bo"}, follow=True)
    assert (page.context["due"].entrant.name, page.context["gathering"]) == ("Bo", True)
    assert "at the same time as the phones" in page.text


def test_turns_that_are_played_at_once_count_as_one_wait(guest):
    evening = Evening(guest, ["Ana", "Bo", "Cy", "Di"], together=True, rounds=2)
    phones = [seated(guest, evening.contest.code, name) for name in ["Ana", "Bo", "Cy"]]
    evening.play(1)
    assert phones[0].page().context["phone"].turns_ahead == 2


def test_a_person_has_their_controls_and_language_on_whichever_device_they_play(guest):
    evening = Evening(guest)
    code = evening.contest.code
    phone = seated(guest, code, "Ana")
    phone.post(f"/join/{code}/controls/", json.dumps({"mirrored": True}), "application/json")
    phone.post(f"/join/{code}/language/", {"lang": "fr"})
    another = seated(guest, code, "Ana")
    for page in [another.page(), evening.get(f"?turn={evening.scoreboard.due.pk}")]:
        assert ('<html lang="fr"' in page.text, '"mirrored": true' in page.text) == (True, True)


def test_the_tablet_opens_a_seated_persons_turn_only_when_asked(guest):
    evening = Evening(guest)
    code = evening.contest.code
    phone = seated(guest, code, "Ana")
    assert "is up, on their phone" in evening.get().text
    assert "Pass to" in evening.get(f"?turn={evening.scoreboard.due.pk}").text
    turn = playing.due_turn(evening.contest.pk, guest.device)
    assert evening.get().context["due"] == turn
    assert "played on the host" in phone.page().text
    evening.do("postpone", turn=turn.pk)
    evening.play(1, 2)
    assert "is up, on their phone" in evening.get().text
    evening.play(3, over=False)
    assert "played on the host" in phone.page().text
    assert phone.page(f"?turn={turn.pk}").context["due"] == turn
    answer(guest, code, "remove", "Ana")
    assert "no seat" in phone.page(f"?turn={turn.pk}").text


def test_the_host_can_call_the_phones_back_to_an_earlier_contest(guest):
    earlier = Evening(guest)
    phone = seated(guest, earlier.contest.code, "Ana")
    Evening(guest, ["Bo", "Cy"])
    assert "following another contest" in earlier.get().text
    assert earlier.do("call-phones") is None
    assert phone.page().context["due"] == earlier.scoreboard.due


@pytest.mark.parametrize(("seats", "lasts"), [(0, "37 minutes"), (28, "1 minute")])
def test_the_forecast_knows_who_plays_at_once(guest, seats, lasts):
    guest.post("/contests/new/phones/")
    names = [f"Pupil {number}" for number in range(28)]
    for name in names[:seats]:
        seated(guest, guest.get("/contests/new/").context["night"].code, name)
    form = {"players": names, "game": "fall", "turn_minutes": 1, "together": "on"}
    length = guest.post("/contests/new/forecast/", form).json()["length"]
    assert length == f"About {lasts}."


def test_a_phone_that_names_the_version_at_hand_costs_no_query(guest, django_assert_num_queries):
    evening = Evening(guest, ["Ana", "Bo"])
    phone, path = seated(guest, evening.contest.code, "Bo"), f"/join/{evening.contest.code}/"
    told = {"Night-Version": phone.page().context["night"].full_version}
    with django_assert_num_queries(0):
        assert "You are next!" in phone.get(path, headers=told).text
    records.jump(days=40)
    assert phone.get(path, headers={"Night-Version": "0.open"}).status_code == 404
