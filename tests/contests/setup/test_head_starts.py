import pytest

from contests.sockets import screen_view
from games.models import GameSession, PersonalBest
from games.review.verification import verify
from games.review.voiding import set_voided
from tests.support.evening import Evening

pytestmark = pytest.mark.django_db(transaction=True)


def give(evening, name, points):
    return evening.refusal("head-start/", name=name, points=points)


def test_it_is_added_to_each_counted_turn_and_every_view_explains_the_total(owner, staff):
    evening = Evening(owner, ["owner", "Bo"], rounds=2)
    assert give(evening, " OWNER ", 100) is None
    assert evening.column("score") == {"owner": None, "Bo": None}
    evening.play(5, 20)
    assert "Score to beat: <b>85</b>" in evening.get().text
    evening.play(20, 7)

    assert evening.column("score") == {"owner": 212, "Bo": 40}
    assert evening.column("head_start") == {"owner": 100, "Bo": 0}
    assert "12 played + 200 head start" in evening.get("night/").text
    header, first, _ = evening.get("standings.csv").text.splitlines()
    assert header.endswith("round 2,note,points played,head start each turn")
    assert first == "1,owner,212,5,7,,12,100"
    row = screen_view.load(evening.contest.code).standings["detail"]["rows"][0]
    assert (row["played"], row["head_starts"]) == (12, 200)
    assert "Changed the head start for owner from 0 to 100" in evening.review(staff)

    sessions = GameSession.objects.all()
    assert sorted(session.score for session in sessions) == [5, 7, 20, 20]
    assert not any(map(verify, sessions))
    assert not PersonalBest.objects.exists()


def test_the_score_to_beat_allows_for_it(guest):
    evening = Evening(guest)
    give(evening, "Bo", 4)
    evening.play(10)
    assert "With it, the score to beat is <b>6</b>" in evening.get().text


@pytest.mark.parametrize("typed", ["1200", " 1,200 ", "+1200", "1\u202f200", "１２００", "01200"])
def test_it_is_read_as_people_type_it(guest, typed):
    evening = Evening(guest)
    give(evening, "Ana", typed)
    assert evening.column("head_start")["Ana"] == 1200


@pytest.mark.parametrize(
    "typed", ["-1", "1000001", "9" * 5000, "1.000", "1,5", "1e3", "ten", ""], ids=range(8)
)
def test_anything_else_is_refused_and_changes_nothing(guest, typed):
    evening = Evening(guest)
    assert "a whole number from 0 to 1,000,000" in give(evening, ["Bo", "Ana"], ["5", typed])
    assert set(evening.column("head_start").values()) == {0}
    assert not evening.contest.host_actions.exists()


def test_it_needs_a_player_of_an_unfinished_contest(guest):
    evening = Evening(guest, ["Ana", "Bo"])
    assert "is called “Zed”" in give(evening, "Zed", 5)
    evening.play(1, 2)
    assert "is finished" in give(evening, "Ana", 5)


def test_a_stale_form_leaves_alone_what_it_did_not_change(guest):
    evening = Evening(guest, ["Ana", "Bo"])
    give(evening, "Ana", 50)
    evening.post("head-start/", name=["Ana", "Bo"], was=["0", "0"], points=["0", "20"])
    assert evening.column("head_start") == {"Ana": 50, "Bo": 20}


class TestEvenOut:
    def test_it_goes_by_tonights_mean_and_a_rematch_works_it_out_afresh(self, guest):
        evening = Evening(guest, turn_pieces=40, even_out=True)
        assert set(evening.column("head_start").values()) == {0}
        evening.play(60, 31, 5)
        evening.follow(evening.post("rematch/"))
        assert evening.column("head_start") == {"Ana": 0, "Bo": 20, "Cy": 50}
        assert 'name="points" value="50"' in evening.get("tools/").text
        evening.play(2, 70, 6)
        evening.follow(evening.post("rematch/"))
        assert evening.column("head_start") == {"Ana": 10, "Bo": 0, "Cy": 40}

    @pytest.mark.parametrize(
        "other", [{"game": "fall"}, {"turn_pieces": 41}, {"turn_minutes": 3}], ids=str
    )
    def test_other_rules_or_limits_do_not_count(self, guest, other):
        Evening(guest, **{"turn_pieces": 40} | other).play(60, 30, 5)
        assert not Evening(guest, turn_pieces=40, even_out=True).scoreboard.has_head_starts

    def test_nor_do_other_hosts_unfinished_contests_or_voided_turns(self, guest, outsider):
        Evening(outsider).play(60, 30, 5)
        Evening(guest).play(60, 30)
        voided, *_ = Evening(guest).play(70, 25, 5)
        set_voided(voided.session, voided=True, reason="test")
        evening = Evening(guest, ["Ana", "BO", "c y", "Di"], even_out=True)
        assert evening.column("head_start") == {"Ana": 0, "BO": 0, "c y": 20, "Di": 0}

    def test_someone_new_or_late_gets_theirs_and_nobody_elses_changes(self, guest):
        Evening(guest, ["Ana", "Bo", "Cy", "Di"]).play(60, 40, 20, 5)
        evening = Evening(guest, ["Ana", "Bo", "Cy", "New"], even_out=True)
        evening.play(1)
        said = evening.post("add/", name="di")
        assert "Added di, with a head start of 50." in guest.get(said.url).text
        evening.do("add", name="Newer")
        given = {"Ana": 0, "Bo": 20, "Cy": 40, "New": 20, "di": 50, "Newer": 20}
        assert evening.column("head_start") == given


@pytest.mark.parametrize(("even_out", "expected"), [(False, 70), (True, 10)])
def test_those_that_were_typed_go_with_a_rematch_unless_it_is_evened_out(guest, even_out, expected):
    evening = Evening(guest, ["Ana", "Bo"], even_out=even_out)
    give(evening, "Bo", 70)
    evening.play(15, 5)
    assert ("keeps their head start" in evening.get().text) != even_out
    evening.rematch()
    assert evening.column("head_start") == {"Ana": 0, "Bo": expected}
