import pytest

from contests.rules.ranking import ranking, running_order


@pytest.mark.parametrize(
    ("totals", "ranked"),
    [
        ({"a": 100, "b": 500, "c": 500}, [(1, "b"), (1, "c"), (3, "a")]),
        ({"a": 0, "b": 0, "c": 0}, [(1, "a"), (1, "b"), (1, "c")]),
        ({"a": None, "b": 0, "c": 7}, [(1, "c"), (2, "b"), (None, "a")]),
    ],
)
def test_equal_totals_share_a_rank_and_not_having_played_is_not_zero(totals, ranked):
    assert ranking(totals) == ranked


def test_each_round_starts_one_player_further_down():
    assert ["".join(running_order("abc", n)) for n in range(1, 5)] == ["abc", "bca", "cab", "abc"]


def test_a_play_off_orders_only_a_tie_whose_players_were_all_in_it():
    totals = {"A": 5, "B": 5, "C": 5, "D": 1, "E": 1}
    play_offs = [{"A": 2, "B": 7, "C": 7, "D": 9}, {"B": None, "C": 0}]
    assert ranking(totals, play_offs) == [(1, "C"), (2, "B"), (3, "A"), (4, "D"), (4, "E")]
