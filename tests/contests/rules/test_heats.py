from contests.rules.heats import as_one, finalists, split
from contests.rules.table import Outcome

HEATS = [Outcome({"a": 1, "b": 2, "c": 3, "d": 4}), Outcome({"x": 1, "y": 2, "z": 3})]


def test_heats_are_as_few_and_as_even_as_can_be():
    for count in range(9, 33):
        groups = split(range(count))
        sizes = sorted(map(len, groups))
        assert [player for group in groups for player in group] == list(range(count))
        assert sizes[-1] <= min(8, sizes[0] + 1)
        assert (len(groups) - 1) * 8 < count


def test_ties_go_through_to_a_final_for_as_long_as_there_is_room():
    level = [(1, 9, "winner"), *[(2, 5, f"level {n}") for n in range(7)]]
    clear = [(1, 4, "first"), (2, 3, "second"), (3, 2, "third")]
    assert finalists([clear, level[:3]]) == ["winner", "first", "level 0", "level 1", "second"]
    assert len(finalists([clear, level])) == 8


def test_the_final_orders_the_finalists_and_equal_places_in_the_heats_are_shared():
    whole = as_one(HEATS, Outcome({"y": 1, "a": 2, "x": 3, "b": 4}), "abxy")
    assert whole.places == {"y": 1, "a": 2, "x": 3, "b": 4, "c": 5, "z": 5, "d": 7}


def test_a_finalist_with_no_score_in_the_final_stays_above_those_who_did_not_reach_it():
    whole = as_one(HEATS, Outcome({"y": 1, "a": 2}, frozenset(["x", "late"])), "abxy")
    assert whole == Outcome({"y": 1, "a": 2, "x": 3, "b": 4, "c": 5, "z": 5, "d": 7}, {"late"})


def test_without_a_final_everyone_stands_by_their_place_in_their_heat():
    whole = as_one(HEATS, Outcome({}), ())
    assert whole.places == {"a": 1, "x": 1, "b": 3, "y": 3, "c": 5, "z": 5, "d": 7}
