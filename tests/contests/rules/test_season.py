from random import Random

import pytest

from contests.rules.ranking import places
from contests.rules.season import NightsPlaces, pays, running_totals, season_table


def table_of(nights, guests, counted, **scale):
    placed = {n: NightsPlaces(each, guests) for n, each in nights.items()}
    return season_table(placed, counted, **scale)


def summary(nights, guests=(), counted=6, **scale):
    table = table_of(nights, guests, counted, **scale)
    return {row.player: (row.rank, row.points, row.wins) for row in table}


def in_order(names):
    return {name: place for place, name in enumerate(names, start=1)}


def test_each_place_pays_and_a_shared_one_pays_each():
    paid = [points for _, points, _ in summary({1: in_order("abcdefgh")}).values()]
    assert paid == [10, 8, 6, 5, 4, 3, 2, 1]
    assert summary({1: {"a": 1, "b": 1, "c": 3}}) == {
        "a": (1, 10, 1),
        "b": (1, 10, 1),
        "c": (3, 6, 0),
    }


def test_only_the_best_nights_count_and_those_are_marked():
    nights = dict(enumerate(map(in_order, ["ab", "ba", "bca", "ba"])))
    _, row, _ = table_of(nights, (), 2)
    assert (row.points, [each.counts for each in row.results]) == (18, [True, True, False, False])
    assert list(running_totals(row.results, 2)) == [10, 18, 18, 18]


def test_equal_points_go_by_nights_won():
    found = summary({1: in_order("ab"), 2: in_order("cba")})
    assert (found["a"], found["b"]) == ((1, 16, 1), (2, 16, 0))


def test_a_guest_is_left_out_before_places_are_paid():
    assert summary({1: in_order("gab")}, guests="g") == {"a": (1, 10, 1), "b": (2, 8, 0)}


@pytest.mark.parametrize("seed", range(25))
def test_in_any_season_order_changes_nothing_and_a_larger_night_costs_nobody(seed):
    chance, people = Random(seed), range(40)
    nights = {
        night: places(
            {who: chance.randrange(6) for who in chance.sample(people, chance.randint(1, 32))}
        )
        for night in range(chance.randint(1, 14))
    }
    rules = {"guests": set(chance.sample(people, 4)), "counted": chance.randint(1, 8)}
    expected, table = summary(nights, **rules), table_of(nights, **rules)
    for row in table:
        assert row.points == sum(each.points for each in row.results if each.counts)
        assert row.points == list(running_totals(row.results, rules["counted"]))[-1]
        assert all(each.points == 10 for each in row.results if each.place == 1)

    given = chance.sample(list(nights), len(nights))
    assert table_of({night: nights[night] for night in given}, **rules) == table
    assert summary(dict(enumerate(nights[night] for night in given)), **rules) == expected

    stragglers = {number: 99 + number for number in range(100, 120)}
    joined = {night: each | stragglers for night, each in nights.items()}
    larger = summary(joined, **rules)
    assert all(larger[who][1] >= points for who, (_, points, _) in expected.items())
    assert all(larger[who][2] == wins for who, (*_, wins) in expected.items())

    before, after = (summary(each, **rules, by_size=False) for each in (nights, joined))
    assert all(after[who][1:] == figures[1:] for who, figures in before.items())


def test_a_class_is_paid_in_five_even_bands_and_a_small_night_as_ever():
    for people in range(2, 9):
        assert [pays(n + 1, people) for n in range(people)] == [10, 8, 6, 5, 4, 3, 2, 1][:people]
    night = {1: NightsPlaces({n: n + 1 for n in range(28)})}
    bands = [points for points in (5, 4, 3, 2, 1) for _ in range(5)]
    assert [row.points for row in season_table(night, 6)] == [10, 8, 6, *bands]
    assert [row.points for row in season_table(night, 6, by_size=False)][6:] == [2] + [1] * 21
