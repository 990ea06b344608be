from collections import Counter
from random import Random

from contests.rules.ranking import places
from contests.rules.table import Outcome, night_table, team_points, team_table


def table(*outcomes):
    return [tuple(row) for row in night_table(outcomes)]


def test_a_contest_gives_a_point_and_one_for_each_player_below():
    rows = table(Outcome({"a": 1, "b": 2, "c": 2, "d": 4}))
    assert rows == [(1, "a", 4, 1), (2, "b", 2, 0), (2, "c", 2, 0), (4, "d", 1, 0)]


def test_someone_who_was_voided_gets_nothing_and_still_counts_as_beaten():
    assert table(Outcome({"a": 1}, frozenset("b"))) == [(1, "a", 2, 1)]


def test_equal_points_go_by_wins():
    rows = table(Outcome({"a": 1, "b": 2}), Outcome({"c": 1, "b": 2}))
    assert [row[:3] for row in rows] == [(1, "c", 2), (2, "a", 2), (3, "b", 2)]


def test_and_then_by_the_last_contest_in_which_being_absent_is_last():
    first, second = Outcome({"a": 1, "b": 2}), Outcome({"b": 1, "a": 2})
    assert table(first, second) == [(1, "b", 3, 1), (2, "a", 3, 1)]
    assert [row[:2] for row in table(first, second, Outcome({"c": 1}))][:2] == [(1, "a"), (1, "b")]


def test_teams_of_10_and_18_equal_players_each_win_half_the_time():
    chance, wins = Random(34), Counter()
    teams = {player: "small" if player < 10 else "large" for player in range(28)}
    for _ in range(2000):
        outcome = Outcome(places({player: chance.randrange(40) for player in teams}))
        table = team_table([team_points(outcome, teams)])
        wins.update(row.team for row in table if row.rank == 1)
    assert 0.47 < wins["small"] / wins.total() < 0.53
