import pytest

from contests.sockets import screen_view
from games.models import GameSession
from tests.support.evening import Evening

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def tied(guest):
    evening = Evening(guest, ["Ana", "Bo", "Cy", "Di"], same_pieces=False, turn_minutes=1)
    evening.post("head-start/", name="Bo", points=4)
    evening.play(9, 5, 9, 1)
    return evening


def test_it_orders_the_tied_leaders_and_changes_no_total(tied, staff):
    totals, table = tied.scores, tied.table
    assert "Settle the tie" in tied.get().text
    assert tied.refusal("play-off/") is None
    first, _ = tied.play(2, 3)
    assert not tied.get("standings.json").json()["finished"]
    assert (tied.column("rank"), tied.table) == ({"Ana": 1, "Bo": 1, "Cy": 1, "Di": 4}, table)
    assert "Score to beat: <b>3</b>" in tied.get().text
    tied.play(6)

    assert list(tied.column("rank").items()) == [("Cy", 1), ("Bo", 2), ("Ana", 3), ("Di", 4)]
    assert tied.scores == totals
    assert tied.table[0] == (1, "Cy", 4, 1)
    sessions = GameSession.objects.filter(turn__round=2)
    assert set(sessions.values_list("seed", "piece_limit", "time_limit")) == {
        (first.session.seed, 20, None)
    }
    assert GameSession.objects.filter(seed=first.session.seed).count() == 3
    assert "Play-off: 6" in tied.get("night/").text
    assert tied.get("standings.csv").text.splitlines()[1] == "1,Cy,9,9,,9,0,6"
    assert screen_view.load(tied.contest.code).standings["detail"]["rows"][0]["play_offs"] == [6]
    assert "Started a play-off: Ana, Bo and Cy" in tied.review(staff)


def test_if_it_ties_again_it_is_repeated_by_those_still_level(tied):
    tied.post("play-off/")
    first, *_ = tied.play(5, 1, 5)
    assert tied.column("rank") == {"Ana": 1, "Cy": 1, "Bo": 3, "Di": 4}
    tied.post("play-off/")
    assert tied.queue == "Ana3 Cy3"
    second, _ = tied.play(0, 1)
    assert tied.column("rank") == {"Cy": 1, "Ana": 2, "Bo": 3, "Di": 4}
    assert second.session.seed != first.session.seed
    assert "no tie" in tied.refusal("play-off/")


def test_it_needs_a_finished_contest_and_can_follow_an_early_finish(guest):
    evening = Evening(guest, rounds=2)
    evening.play(3, 3)
    assert "until the contest is finished" in evening.refusal("play-off/")
    evening.do("finish")
    evening.post("play-off/")
    assert evening.queue == "Ana3 Bo3"
    assert "under way" in evening.refusal("play-off/")


def test_meanwhile_the_totals_stand_and_its_seed_is_kept_back(tied, staff):
    earlier = tied.scoreboard.turns[0]
    tied.post("play-off/")
    (turn,) = tied.play(1)
    assert "totals are final" in tied.do("retake", turn=earlier.pk)
    assert "totals are final" in tied.do("add", name="Eve")
    assert "totals are final" in tied.refusal("head-start/", name="Ana", points=1)
    assert staff.get(f"/sessions/{turn.session_id}/replay.json").status_code == 404
    assert tied.do("retake", turn=turn.pk) is None


@pytest.mark.parametrize(("played", "winners"), [(0, 3), (1, 3), (2, 1)])
def test_finishing_early_leaves_the_tie_unless_everyone_has_played(tied, played, winners):
    tied.post("play-off/")
    if played:
        tied.play(*range(played))
        tied.play(7, over=False)
    tied.do("finish", include_incomplete="on")
    assert (tied.scoreboard.finished, len(tied.scoreboard.leaders)) == (True, winners)


def test_whoever_withdraws_from_it_comes_after_those_who_played(tied):
    tied.post("play-off/")
    tied.play(0, 1)
    tied.do("withdraw", "Cy")
    assert tied.column("rank") == {"Bo": 1, "Ana": 2, "Cy": 3, "Di": 4}
    tied.do("reinstate", "Cy")
    assert tied.queue == "Cy2"
