import pytest

from contests.standings import finalists, head_starts, heats, ranking, running_order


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


def test_a_head_start_is_the_gap_between_exact_means_rounded_down_to_ten():
    earlier = {"best": [100, 101], "ten": [90, 91], "nearly": [90, 91, 91], "new": []}
    assert head_starts(earlier) == {"best": 0, "ten": 10, "nearly": 0, "new": 0}


def test_heats_are_as_few_and_as_even_as_can_be():
    for count in range(9, 33):
        groups = heats(range(count))
        sizes = sorted(map(len, groups))
        assert [player for group in groups for player in group] == list(range(count))
        assert sizes[-1] <= min(8, sizes[0] + 1)
        assert (len(groups) - 1) * 8 < count


def test_ties_go_through_to_a_final_for_as_long_as_there_is_room():
    level = [(1, 9, "winner"), *[(2, 5, f"level {n}") for n in range(7)]]
    clear = [(1, 4, "first"), (2, 3, "second"), (3, 2, "third")]
    assert finalists([clear, level[:3]]) == ["winner", "first", "level 0", "level 1", "second"]
    assert len(finalists([clear, level])) == 8
