import pytest

from contests.sockets import screen_view
from tests.support.evening import Evening

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_mistaken_rematch_goes_alone_and_can_come_back(guest, outsider):
    first = Evening(guest, ["Kai", "Lea"])
    first.play(2, 1)
    mistake, code = Evening.at(guest, first.post("rematch/")), first.contest.code
    turn, _ = mistake.play(1, 2)
    assert mistake.do("discard") is None
    assert first.table == [(1, "Kai", 2, 1), (2, "Lea", 1, 0)]
    assert screen_view.load(code).contest_id == first.contest.pk
    assert "Contest 2" not in outsider.get(f"/tv/{code}/results/").text
    assert outsider.get(f"/tv/{code}/sessions/{turn.session_id}/").status_code == 404
    assert "Bring it back" in mistake.get().text

    assert mistake.do("bring-back") is None
    assert first.table == [(1, "Lea", 3, 1), (2, "Kai", 3, 1)]
    assert "has not been discarded" in mistake.do("bring-back")


def test_the_admin_does_not_count_it_either(guest, staff):
    first, second = Evening(guest, ["Kai", "Lea", "Mo"]), Evening(guest, ["Kai", "Lea"])
    first.play(3, 1, 2)
    second.play(1, 2)
    first.do("discard")
    second.do("end-night")
    assert 'won by <bdi translate="no">Lea</bdi></h3>' in staff.get("/admin/").text
    first.host = staff
    assert first.table == second.table == [(1, "Lea", 2, 1), (2, "Kai", 1, 0)]


def test_a_turn_in_progress_waits_and_nothing_else_can_be_done_to_it(guest):
    evening = Evening(guest)
    evening.play(4, over=False)
    evening.do("discard")
    for path in ["discard/", "add/", "rematch/", "tools/finish/"]:
        assert "was discarded" in evening.refusal(path, name="Di")
    evening.do("bring-back")
    assert (evening.queue, evening.scoreboard.due.session.score) == ("Ana1 Bo1 Cy1", 4)


def test_the_next_rematch_is_a_new_one(guest):
    first = Evening(guest, ["Kai", "Lea"])
    first.play(2, 1)
    mistake = Evening.at(guest, first.post("rematch/"))
    mistake.do("discard")
    assert Evening.at(guest, first.post("rematch/")).contest != mistake.contest


def test_with_every_contest_gone_the_night_and_its_code_go_on(guest):
    evening = Evening(guest)
    evening.do("discard")
    message = screen_view.load(evening.contest.code).standings
    assert (message["standings"], message["detail"]["ended"]) == ([], None)
    assert "Waiting for the next contest" in guest.get(f"/tv/{evening.contest.code}/").text
    assert f"{evening.contest.pk}/night/" in guest.get("/contests/new/").text
    assert Evening(guest).contest.code == evening.contest.code


def test_its_names_make_room_for_others(guest):
    wrong_class = Evening(guest, [f"A{number}" for number in range(20)])
    wrong_class.do("discard")
    Evening(guest, [f"B{number}" for number in range(20)])
    assert "holds 32 names" in wrong_class.do("bring-back")
