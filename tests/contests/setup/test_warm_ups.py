import pytest
from django.core.cache import cache

from contests.live import playing
from contests.models import Contest, Entrant, Night, Turn
from games.models import LogSegment, PersonalBest
from tests.support import records
from tests.support.evening import ELEVEN, Evening

pytestmark = pytest.mark.django_db(transaction=True)

FAMILY = {"turn_pieces": 40, "even_out": True, "warm_up": True}


@pytest.fixture(autouse=True)
def kind_pieces(monkeypatch):
    """With some orders even the bot slips so often that it could not be told from a beginner."""
    seeds = iter(range(1000))
    monkeypatch.setattr("contests.setup.starting.new_seed", lambda: f"seed {next(seeds)}")


@pytest.fixture
def evening(guest):
    return Evening(guest, **FAMILY)


def warm_up(evening, *tidy):
    return [records.warm_up(evening.contest, tidy=each) for each in tidy]


def head_starts(evening):
    return list(evening.column("head_start").values())


def forecast(host, **fields):
    fields = {"players": ["Ana", "Bo", "Cy"], "game": "drop", **FAMILY, **fields}
    return host.post("/contests/new/forecast/", fields).json()


def test_they_come_first_have_their_own_pieces_and_set_only_the_head_starts(evening, guest, staff):
    assert evening.queue == "Ana0 Bo0 Cy0 Ana1 Bo1 Cy1"
    turns = warm_up(evening, True, False, True)
    (seed,) = {turn.session.seed for turn in turns}
    assert seed not in evening.contest.round_seeds
    assert {(turn.session.piece_limit, turn.session.time_limit) for turn in turns} == {(12, None)}
    ana, bo, cy = head_starts(evening)
    assert (ana, cy, bo > 1000) == (0, 0, True)
    assert set(evening.scores.values()) == set(evening.column("rank").values()) == {None}
    assert "has warmed up" in evening.get().text
    assert f'name="points" value="{bo}"' in evening.get("tools/").text

    evening.play(3, 2, 1)
    assert evening.scores == {"Bo": bo + 2, "Ana": 3, "Cy": 1}
    assert [len(row.turns) for row in evening.scoreboard.standings] == [1, 1, 1]
    assert evening.get("standings.csv").text.splitlines()[1] == f"1,Bo,{bo + 2},2,,2,{bo}"
    assert evening.review(staff).count("Does not count: a warm-up") == 3
    replay = f"/tv/{evening.contest.code}/sessions/{turns[0].session_id}/"
    assert guest.get(replay).status_code == 404
    assert not PersonalBest.objects.exists()


def test_a_real_score_replaces_it_and_only_a_newcomer_warms_up_next_time(evening, guest):
    warm_up(evening, True, False, True)
    evening.play(10, 50, 30)
    said = forecast(guest, players=["Ana", "Bo", "Di"])["even_out"]
    assert said.startswith("Di plays a short warm-up first")
    evening.rematch()
    assert (evening.queue, head_starts(evening)) == ("Ana1 Bo1 Cy1", [40, 0, 20])
    assert Evening(guest, ["Bo", "Di"], **FAMILY).queue == "Di0 Bo1 Di1"


def test_it_serves_for_other_limits_and_after_a_discard_but_not_another_speed(evening, guest):
    warm_up(evening, True, False, True)
    evening.do("discard")
    again = Evening(guest, **FAMILY | {"turn_pieces": 20})
    assert (again.queue, head_starts(again)[1] > 0) == ("Ana1 Bo1 Cy1", True)
    assert Evening(guest, game="fall", **FAMILY).queue.startswith("Ana0")


def test_without_even_out_it_gives_no_head_start(guest):
    evening = Evening(guest, ["Ana", "Bo"], warm_up=True)
    warm_up(evening, True, False)
    assert head_starts(evening) == [0, 0]


def test_what_the_host_has_typed_stands(evening):
    evening.do("head-start", name="Bo", points=7)
    warm_up(evening, True, False, False)
    assert [points > 1000 or points for points in head_starts(evening)] == [0, 7, True]


def test_someone_who_is_skipped_or_stops_at_once_gets_the_lower_median(guest):
    evening = Evening(guest, ["Ana", "Bo", "Cy", "Di", "Ed"], **FAMILY)
    assert evening.do("skip-warm-up", "Di") is None
    assert evening.do("skip-warm-up", "Di") == "Di has no warm-up left to play."
    warm_up(evening, True, False, False)
    records.warm_up(evening.contest, tidy=True, pieces=3)
    _, bo, *others = head_starts(evening)
    assert (bo > 0, others) == (True, [bo] * 3)


def test_skipping_the_rest_keeps_what_has_been_found(evening):
    warm_up(evening, True, False)
    evening.do("withdraw", "Cy")
    evening.do("reinstate", "Cy")
    assert evening.queue == "Cy0 Ana1 Bo1 Cy1"
    assert evening.do("skip-warm-ups") is None
    assert (evening.queue, head_starts(evening)[1] > 0) == ("Ana1 Bo1 Cy1", True)
    assert evening.do("skip-warm-ups") == "The warm-up is over."


def test_a_skip_can_be_undone_and_one_that_has_begun_keeps_its_pieces(evening):
    evening.do("skip-warm-ups")
    assert [evening.do("offer-warm-up", name) for name in ["Ana", "Bo"]] == [None, None]
    assert "cannot be given" in evening.do("offer-warm-up", "Bo")
    warm_up(evening, True)
    (begun,) = evening.play(75, over=False)
    evening.do("skip-warm-up", "Bo")
    assert (evening.queue, head_starts(evening)[1] > 0) == ("Ana1 Bo1 Cy1", True)
    assert Turn.objects.get(pk=begun.pk).ended


def test_a_merge_that_gives_someone_a_par_changes_the_head_starts_at_once(evening, guest):
    evening.do("skip-warm-ups")
    evening.play(10, 50, 0)
    second = Evening(guest, ["Ana", "Bob"], **FAMILY)
    warm_up(second, True)
    second.rename("Bob", "Bo", merge="on")
    assert head_starts(second) == [40, 0]


def test_the_head_starts_can_still_be_changed_during_the_first_turn(evening):
    warm_up(evening, True, False, True)
    evening.play(1, over=False)
    assert 'name="points"' in evening.get("tools/").text


def test_a_thrown_one_can_be_played_again_until_the_first_real_turn(evening):
    _, thrown, last = warm_up(evening, True, False, True)
    assert evening.do("retake", turn=thrown.pk) is None
    warm_up(evening, True)
    assert head_starts(evening) == [0, 0, 0]
    evening.play(1)
    assert evening.do("retake", turn=last.pk) == "The warm-up is over."


def test_a_late_player_warms_up_only_before_the_first_real_turn(evening):
    warm_up(evening, False, False, False)
    evening.do("add", name="Di")
    assert evening.queue == "Di0 Ana1 Bo1 Cy1 Di1"
    warm_up(evening, True)
    given, *_, none = head_starts(evening)
    assert (given > 0, none) == (True, 0)
    evening.play(1)
    evening.do("add", name="Ed")
    assert (evening.queue, evening.column("head_start")["Ed"]) == ("Bo1 Cy1 Di1 Ed1", given)


def test_voiding_one_takes_its_par_away_and_costs_no_place(evening):
    _, thrown, _ = warm_up(evening, True, False, True)
    records.void(thrown)
    assert head_starts(evening) == [0, 0, 0]
    evening.do("withdraw", "Bo")
    evening.play(2, 1)
    assert evening.table == [(1, "Ana", 2, 1), (2, "Cy", 1, 0)]


def test_a_damaged_one_gives_no_par(evening):
    damaged, _ = warm_up(evening, True, False)
    cache.clear()
    LogSegment.objects.filter(session=damaged.session).delete()
    warm_up(evening, False)
    assert head_starts(evening) == [0, 0, 0]


def test_the_first_real_turn_makes_up_for_a_server_that_died_after_the_last(evening):
    warm_up(evening, True, False, True)
    due = head_starts(evening)
    Entrant.objects.update(head_start=0)
    Night.objects.update(unsettled=True)
    playing.due_turn(evening.contest.pk, evening.host.device)
    assert head_starts(evening) == due != [0, 0, 0]


def test_each_heat_has_its_own_and_the_final_none(guest):
    evening = Evening(guest, ELEVEN, **FAMILY)
    for players in [6, 5]:
        assert sum(turn.warm_up for turn in evening.scoreboard.turns) == players
        evening.do("skip-warm-ups")
        evening.play(*range(players))
        evening.follow(evening.post("next-heat/"))
    assert evening.contest.is_final
    assert not any(turn.warm_up for turn in evening.scoreboard.all_turns)


def test_set_up_takes_the_checkbox_and_counts_it_in(guest):
    assert forecast(guest, warm_up="")["length"] == "About 9 minutes."
    said = forecast(guest)
    assert (said["length"], said["even_out"][:14]) == ("About 12 minutes.", "Everyone plays")
    guest.post("/contests/new/", {"players": "Ana, Bo", "game": "fall", "warm_up": "on"})
    assert Contest.objects.get().turns.count() == 4
