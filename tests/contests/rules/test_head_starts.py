from contests.rules.head_starts import head_starts


def test_a_head_start_is_the_gap_between_exact_means_rounded_down_to_ten():
    earlier = {"best": [100, 101], "ten": [90, 91], "nearly": [90, 91, 91]}
    assert head_starts(earlier) == {"best": 0, "ten": 10, "nearly": 0}


def test_without_a_par_it_is_the_lower_median_of_those_who_have_one():
    earlier = {"a": [400], "b": [300], "c": [200], "d": [100], "new": [], "newer": []}
    assert list(head_starts(earlier).values()) == [0, 100, 200, 300, 100, 100]
    assert head_starts({"new": [], "newer": []}) == {"new": 0, "newer": 0}


def test_those_already_given_stay_and_count_towards_the_median():
    earlier = {"a": [400], "b": [300], "c": [200], "typed": [], "late": []}
    given = {"a": 0, "b": 150, "c": 200, "typed": 999}
    assert head_starts(earlier, given) == given | {"late": 150}
