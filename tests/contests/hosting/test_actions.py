import pytest
from django.http import Http404
from django.utils import timezone

from contests.hosting import actions, endings, nights
from contests.models import Contest, Entrant, Night, Person, Turn
from contests.setup import starting
from contests.sockets import screen_view
from games.live.hub import Hub
from tests.support.evening import TOOLS, Evening
from tests.support.local import tidy
from tests.support.phones import seated

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_late_player_plays_the_rounds_not_yet_finished(guest):
    evening = Evening(guest, ["Ana", "Bo"], rounds=3)
    evening.play(1, 1, 1)
    evening.do("add", name="Di")
    assert evening.queue == "Ana2 Di2 Ana3 Bo3 Di3"
    assert "too alike" in evening.do("add", name="Di")


def test_postponing_goes_to_the_end_of_the_round(guest):
    evening = Evening(guest, rounds=2)
    turn = evening.scoreboard.due.pk
    evening.do("postpone", turn=turn)
    assert evening.queue == "Bo1 Cy1 Ana1 Bo2 Cy2 Ana2"
    assert "already last" in evening.do("postpone", turn=turn)


def test_a_withdrawn_player_keeps_score_and_rank_and_frees_a_place(guest):
    evening = Evening(guest, list("ABCDEFGH"), rounds=2)
    evening.play(9)
    assert "places are taken" in evening.do("add", name="I")
    evening.do("withdraw", "A")
    assert evening.do("add", name="I") is None
    assert evening.get("standings.json").json()["standings"][0] == {
        "rank": 1,
        "name": "A",
        "score": 9,
        "head_start": 0,
    }
    assert "A2" not in evening.queue
    assert "withdrew" in evening.get("tools/").text
    assert "places are taken" in evening.do("reinstate", "A")


def test_withdrawing_mid_turn_counts_the_turn_so_far(guest):
    evening = Evening(guest)
    evening.play(4, over=False)
    evening.do("withdraw", "Ana")
    assert (evening.scores["Ana"], evening.queue) == (4, "Bo1 Cy1")


def test_a_reinstated_player_misses_only_the_rounds_left_behind(guest):
    evening = Evening(guest, rounds=3)
    evening.do("withdraw", "Ana")
    evening.play(1, 1, 1)
    evening.do("reinstate", "Ana")
    assert evening.queue == "Cy2 Ana2 Cy3 Ana3 Bo3"


def test_withdrawing_the_last_player_by_mistake_can_be_undone(guest):
    evening = Evening(guest)
    evening.play(1, 1)
    evening.do("withdraw", "Cy")
    assert evening.scoreboard.finished
    evening.do("reinstate", "Cy")
    assert evening.queue == "Cy1"


def test_a_retaken_turn_comes_next_with_the_same_pieces_and_the_first_is_kept(guest):
    evening = Evening(guest)
    first, _ = evening.play(9, 5)
    evening.do("retake", turn=first.pk)
    assert "has been replaced" in evening.do("retake", turn=first.pk)
    assert (evening.queue, evening.scores["Ana"]) == ("Ana1 Cy1", None)
    (second,) = evening.play(2)
    first.refresh_from_db()
    assert (first.replaced, first.session.score, evening.scores["Ana"]) == (True, 9, 2)
    assert second.session.seed == first.session.seed


@pytest.mark.parametrize(
    ("turns", "fields", "scores"),
    [
        ([5], {}, {"Ana": 5, "Bo": None}),
        ([5, 3, 9], {}, {"Ana": 5, "Bo": 3}),
        ([5, 3, 9], {"include_incomplete": "on"}, {"Bo": 12, "Ana": 5}),
        ([5, 3, 9, 1], {}, {"Bo": 12, "Ana": 6}),
    ],
)
def test_after_an_early_finish_a_half_played_round_counts_only_on_request(
    guest, turns, fields, scores
):
    evening = Evening(guest, ["Ana", "Bo"], rounds=3)
    evening.play(*turns)
    evening.do("finish", **fields)
    assert (evening.scoreboard.finished, evening.scores) == (True, scores)
    assert "finished" in evening.do("add", name="Cy")


def test_finishing_during_a_rounds_last_turn_ends_that_turn_and_counts_the_round(guest):
    evening = Evening(guest, ["Ana", "Bo"], rounds=2)
    evening.play(1, 2, 4)
    evening.play(8, over=False)
    evening.do("finish")
    assert (evening.scores, evening.scoreboard.left_out) == ({"Ana": 9, "Bo": 6}, [])


def test_a_round_that_is_left_out_is_marked_everywhere(guest, staff):
    evening = Evening(guest, rounds=2)
    evening.play(1, 2, 3, 4)
    evening.play(8, over=False)
    evening.do("finish")
    assert evening.scores == {"Cy": 3, "Bo": 2, "Ana": 1}
    assert "Round 2 was incomplete, and is left out" in evening.get("night/").text
    assert "round 2 (left out)" in evening.get("standings.csv").text
    assert screen_view.load(evening.contest.code).standings["detail"]["left_out"] == ["Round 2"]
    assert "Left out: Round 2" in evening.review(staff)


def test_a_retake_that_is_never_played_costs_nothing(guest):
    evening = Evening(guest, ["Ana", "Bo"], rounds=2)
    first, *_ = evening.play(9, 5, 1)
    evening.do("retake", turn=first.pk)
    evening.do("withdraw", "Ana")
    assert evening.scores["Ana"] == 9
    evening.do("reinstate", "Ana")
    assert (evening.scores["Ana"], evening.queue) == (9, "Ana2")


@pytest.mark.parametrize("ending", ["finish", "discard", "end-night"])
def test_nor_does_one_that_the_end_overtakes(guest, ending):
    evening = Evening(guest)
    (first,) = evening.play(9)
    evening.do("retake", turn=first.pk)
    evening.do(ending)
    assert evening.scores["Ana"] == 9


def test_a_retake_can_be_taken_back_until_it_begins(guest):
    evening = Evening(guest)
    (first,) = evening.play(9)
    assert "not a retake" in evening.do("take-back", turn=evening.scoreboard.due.pk)
    evening.do("retake", turn=first.pk)
    assert "Take back the retake" in evening.get("tools/").text
    evening.do("take-back", turn=evening.scoreboard.due.pk)
    assert (evening.scores["Ana"], evening.queue) == (9, "Bo1 Cy1")
    evening.do("retake", turn=first.pk)
    (second,) = evening.play(2, over=False)
    assert "has begun" in evening.do("take-back", turn=second.pk)


def test_what_cannot_be_undone_asks_first_and_each_action_is_recorded(guest, staff):
    evening = Evening(guest)
    (turn,) = evening.play(1)
    query = {"turn": turn.pk, "entrant": turn.entrant_id}
    for kind in ["tools/withdraw", "tools/retake", "tools/finish", "end-night"]:
        page = guest.get(f"/contests/{evening.contest.pk}/{kind}/", query)
        assert "?</h1>" in page.text
    assert not evening.contest.host_actions.exists()
    evening.do("add", name="Di")
    evening.do("finish")
    review = staff.get(f"/admin/contests/contest/{evening.contest.pk}/change/").text
    assert "Added Di" in review
    assert "Finished early" in review


@pytest.mark.parametrize("value", ["", "x", "999999999999999999999"])
def test_a_nonsense_action_is_refused(guest, value):
    evening = Evening(guest)
    assert evening.do("withdraw", entrant=value)
    assert evening.do("postpone", turn=value)


@pytest.mark.parametrize("healer", ["another action", "housekeeping"])
def test_an_action_cut_short_by_a_crash_is_completed_later(guest, monkeypatch, healer):
    evening = Evening(guest)
    evening.play(4, over=False)
    with monkeypatch.context() as dead:
        dead.setattr(Hub, "follow_up", lambda work: None)
        evening.do("withdraw", "Ana")
    assert evening.scores["Ana"] is None
    if healer == "housekeeping":
        Hub.call(lambda hub: tidy(hub, timezone.now()))
    else:
        evening.rename("Bo", "Bob")
    assert evening.scores["Ana"] == 4


def test_an_action_that_was_on_its_way_as_hosting_moved_is_refused(guest, outsider):
    contest = Evening(guest).contest
    actions.perform(contest, nights.move_hosting, host=None, device=outsider.device)
    with pytest.raises(Http404):
        actions.perform(contest, endings.finish, host=guest.device)
    with pytest.raises(Http404):
        starting.rematch(contest, guest.device)
    assert Contest.objects.get().sealed_at is None


def stored_rows():
    """Without what only records that someone was there, or that something was asked for."""
    models = [Contest, Entrant, Turn, Person, Night]
    passing = {"touched_at", "version"}
    return [
        [{name: row[name] for name in row.keys() - passing} for row in model.objects.values()]
        for model in models
    ]


# The sockets' tests send Go and Hold twice. Calling the phones only touches the contest.
@pytest.mark.parametrize("kind", sorted(TOOLS - {"go", "hold", "call-phones"}))
def test_a_tool_that_is_sent_twice_acts_once(guest, kind):
    evening = Evening(guest, ["Ana", "Bo", "Cy", "Di"], warm_up="warm-up" in kind)
    first, *_ = evening.play(*[5] * (4 if kind == "play-off" else 1))
    undoes = {
        "reinstate": lambda: evening.do("withdraw", "Di"),
        "take-back": lambda: evening.do("retake", turn=first.pk),
        "offer-warm-up": lambda: evening.do("skip-warm-up", "Di"),
        "bring-back": lambda: evening.do("discard"),
        "carry-on": lambda: evening.do("end-night"),
        "go-on": lambda: [seated(guest, evening.contest.code, n) for n in ["Bo", "Cy"]] and None,
        "end-turn": lambda: evening.play(3, over=False) and None,
    }
    assert undoes.get(kind, lambda: None)() is None
    turn = first if kind == "retake" else evening.scoreboard.due or first
    name = "Ed" if kind == "add" else "Di"
    fields = {"turn": turn.pk, "name": name, "new_name": "Dee", "points": 9, "team": "Owls"}
    fields["entrant"], before = evening.entrant("Di"), stored_rows()
    assert evening.do(kind, **fields) is None
    once = stored_rows()
    evening.do(kind, **fields)
    assert before != once == stored_rows()
