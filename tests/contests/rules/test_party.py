from decimal import Decimal
from math import ceil
from random import Random

import pytest

from contests.rules import party
from engine.challenges import CHALLENGES


def test_a_nights_parties_repeat_no_challenge_too_soon_between_together_and_the_race():
    firsts = set()
    for seed in range(20):
        first = party.deal(f"a{seed}")
        dealt = first.copy()
        for number in range(1, ceil((len(CHALLENGES) - 2) / 3)):
            dealt += party.deal(f"{number}b{seed}", dealt)
        assert (first[0], first[-1], len(first)) == ("together", "race", 5)
        assert set(dealt) == CHALLENGES.keys()
        firsts.add(tuple(first))
    assert len(firsts) > 10


def test_rounds_are_shortened_until_six_fit_into_25_minutes():
    assert [party.round_seconds(n) for n in range(1, 9)] == [60, 60, 60, 55, 40, 30, 30, 30]


def test_a_boost_is_the_greatest_strength_over_ones_own_best_showing():
    earlier = [{"a": 600, "b": 200, "c": 100}, {"a": 200, "b": 200, "c": 50}]
    assert party.boosts("abc", earlier[:1]) == {"a": 1, "b": 3, "c": 6}
    assert party.boosts("abc", earlier) == {"a": 1, "b": Decimal("1.5"), "c": 6}


def test_someone_without_a_showing_gets_the_lower_median():
    first = {"a": 800, "b": 400, "c": 200, "d": 100, "gave up": 0, "missed": None}
    boosts = party.boosts([*first, "late"], [first])
    assert [*boosts.values()] == [1, 2, 4, 8, 2, 2, 2]
    assert party.boosts("ab", [{"a": 0, "b": None}]) == {"a": 1, "b": 1}


def test_equal_players_share_the_lower_points_and_the_absent_count_as_beaten():
    figures, boosts = {"a": 10, "b": 30, "c": 5, "d": None}, {"a": 3, "b": 1, "c": 1, "d": 9}
    assert party.pay(figures, boosts, 2) == {"a": (1, 6), "b": (1, 6), "c": (3, 4)}


@pytest.mark.parametrize("seed", range(10))
def test_scoring_is_fair_whatever_the_figures(seed):
    chance = Random(seed)
    for _ in range(100):
        names = [f"P{n}" for n in range(chance.randint(2, 8))]
        *earlier, figures = (
            {name: chance.choice([None, 0, 10, 20, 40, chance.randrange(9000)]) for name in names}
            for _ in range(chance.randint(1, 5))
        )
        boosts = party.boosts(names, earlier)
        assert min(boosts.values()) == 1

        def points(figures, boosts=boosts):
            return {name: each.points for name, each in party.pay(figures, boosts, 1).items()}

        paid, who = points(figures), chance.choice(names)
        assert paid.keys() == {name for name in names if figures[name] is not None}
        assert all(1 <= each <= len(names) for each in paid.values())
        higher = figures | {who: (figures[who] or 0) + chance.randint(1, 50)}
        assert points(higher)[who] >= paid.get(who, 0)
        voided = points(figures | {who: None})
        assert all(voided[name] >= paid[name] for name in paid.keys() - {who})

        chance.shuffle(names)
        *earlier, figures = ({name: each[name] for name in names} for each in [*earlier, figures])
        assert party.boosts(names, earlier) == boosts
        assert points(figures) == paid
