import pytest

from contests.models import Contest
from contests.sockets import screen_view
from games.sockets.protocol import RefusedError
from tests.support import records
from tests.support.evening import ELEVEN, Evening, Heats

pytestmark = pytest.mark.django_db(transaction=True)


def start(host, names=ELEVEN, **fields):
    return host.post("/contests/new/", {"players": names, "game": "drop", **fields})


def test_eleven_people_are_offered_two_heats_and_a_final(guest):
    assert "2 heats (6 + 5)" in start(guest).text
    assert not Contest.objects.exists()
    evening = Evening.at(guest, start(guest, heats="on", turn_pieces=30, even_out="on"))
    assert "Heat 1 of 2" in evening.get().text
    evening.rename("P1", "Ana")
    evening.rename("P11", "Zed")
    evening.play(1, 2, 3, 4, 50, 60)
    assert "Start heat 2" in evening.get().text
    assert evening.post("next-heat/").url == evening.post("next-heat/").url
    evening.follow(evening.post("next-heat/"))
    assert list(evening.scores) == [*ELEVEN[6:10], "Zed"]
    evening.play(30, 20, 20, 1, 1)
    assert "Start the final" in evening.get("night/").text
    evening.follow(evening.post("next-heat/"))
    assert evening.column("head_start") == {"P6": 0, "P7": 30, "P5": 10, "P8": 40, "P9": 40}
    assert (evening.contest.turn_pieces, evening.table) == (30, [])
    evening.play(1, 1, 1, 1, 2)
    assert (len(evening.table), "Play again" in evening.get().text) == (11, True)
    after = guest.get("/contests/new/", {"after": evening.contest.pk})
    assert after.context["form"].name_boxes() == ["Ana", *ELEVEN[1:10], "Zed"]


def test_a_final_needs_two_with_a_score(guest):
    evening = Evening(guest, ELEVEN)
    evening.do("finish")
    evening.follow(evening.post("next-heat/"))
    evening.do("finish")
    assert "A final needs two" in evening.refusal("next-heat/")


def test_whoever_wins_the_smaller_heat_and_the_final_wins_the_night(guest):
    final = Heats(guest).final
    assert final.queue == "P11 P71 P21 P81"
    final.play(3, 4, 2, 1)
    assert final.table[:6] == [
        (1, "P7", 11, 1),
        (2, "P1", 10, 0),
        (3, "P2", 9, 0),
        (4, "P8", 8, 0),
        (5, "P3", 6, 0),
        (5, "P9", 6, 0),
    ]


def test_ending_between_heats_says_what_is_unplayed_and_counts_the_heats_that_were_played(guest):
    evening = Evening(guest, ELEVEN)
    evening.play(6, 5, 4, 3, 2, 1)
    question = evening.get("end-night/")
    assert all(words in question.text for words in ["Heat 2 of 2", ">P11<", "The final"])
    assert (question.context["table"][0].points, evening.table) == (6, [])
    evening.do("end-night")
    assert evening.table[:2] == [(1, "P1", 6, 1), (2, "P2", 5, 0)]


def test_a_retake_in_a_heat_holds_the_final_back_and_then_changes_its_players(guest):
    heats = Heats(guest)
    assert heats.first.do("retake", turn=heats.turns[5].pk) is None
    with pytest.raises(RefusedError):
        heats.final.play(1)
    assert all(words in heats.final.get().text for words in ["The final waits", "Go to heat 1"])
    heats.first.play(17)
    assert heats.finalists == ["P1", "P6", "P7", "P8"]
    assert "Go to the final" in heats.first.get().text
    assert heats.first.post("next-heat/").url == heats.final.contest.get_absolute_url()
    heats.final.play(1, 2, 3, 4)
    assert heats.final.table[0][:2] == (1, "P6")


def test_so_does_a_void_and_someone_whom_the_host_added_stays(guest):
    heats = Heats(guest)
    heats.final.do("add", name="Late")
    records.void(heats.turns[0])
    assert heats.finalists == ["Late", "P2", "P3", "P7", "P8"]
    records.void(heats.turns[0], voided=False)
    assert heats.finalists == ["Late", "P1", "P2", "P7", "P8"]


def test_once_the_final_has_begun_its_players_cannot_be_changed(guest, staff):
    def void(turn):
        path = f"/admin/games/gamesession/{turn.session_id}/void/"
        return staff.post(path, {"reason": "A dispute."}, follow=True).text

    heats = Heats(guest)
    heats.final.play(1, over=False)
    assert "The final has begun" in heats.first.do("retake", turn=heats.turns[5].pk)
    assert "The final has begun" in heats.first.do("discard")
    assert "The final has begun" in void(heats.turns[0])
    assert "Voided the session" in void(heats.turns[3])
    assert list(heats.first.scores.values()) == [16, 15, 14, 12, 11, None]


def test_a_discarded_final_or_heat_is_played_again(guest):
    heats = Heats(guest)
    heats.final.play(1)
    heats.final.do("discard")
    heats.second.do("discard")
    again = Evening.at(guest, heats.first.post("next-heat/"))
    assert "started again" in heats.second.do("bring-back")
    again.play(1, 2, 3, 4, 5)
    assert "The final has begun" in heats.final.do("bring-back")
    assert sorted(Evening.at(guest, again.post("next-heat/")).scores) == ["P1", "P10", "P11", "P2"]


def test_the_final_stays_in_its_night_however_long_the_break(guest):
    evening = Evening(guest, ELEVEN)
    evening.play(6, 5, 4, 3, 2, 1)
    records.jump(hours=7)
    assert Evening.at(guest, evening.post("next-heat/")).contest.code == evening.contest.code


def test_a_void_that_moves_a_tie_up_costs_nobody_in_another_heat_a_point(guest):
    def points():
        return {name: points for _, name, points, _ in evening.table}

    evening = Evening(guest, ELEVEN)
    turns = evening.play(16, 15, 9, 8, 8, 8)
    for scores in [(5, 4, 3, 2, 1), (4, 3, 2, 1)]:
        evening.follow(evening.post("next-heat/"))
        evening.play(*scores)
    before = points()
    records.void(turns[2])
    assert before.pop("P3") == before["P9"] == 6
    assert points() == before | dict.fromkeys(["P4", "P5", "P6"], 4) | {"P10": 3, "P11": 2}


def test_those_who_stay_in_the_final_keep_the_head_starts_that_they_were_given(guest):
    heats = Heats(guest)
    heats.final.post("head-start/", name="P8", points=500)
    records.void(heats.turns[1])
    assert heats.final.column("head_start") == {"P1": 0, "P7": 0, "P8": 500, "P3": 0}


def test_screens_call_nobody_to_a_final_that_is_waiting(guest):
    heats = Heats(guest)
    heats.second.do("discard")
    assert screen_view.load(heats.final.contest.code).contest_id == heats.first.contest.pk
