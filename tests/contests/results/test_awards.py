import random

import pytest

from contests.results.award_giving import give_awards
from contests.results.award_words import KIND_WORDS, WORDS, in_words
from contests.results.awards import KIND_WORD, KIND_WORD_COUNT, MEASURES, Award, Record, awards
from contests.results.night import NightResults
from games.models import LogSegment
from games.review.figures import Figures, figures
from tests.support.evening import Evening
from tests.support.strategy import well_played

NOTHING = Figures(0, 0, (0, 0, 0, 0), 0, 0, 0, None, 0, 0, ())


def standings(evening):
    shown = evening.get("night/").context["shown"]
    return next(each for _, each in shown if each.contest == evening.contest).standings


def record(**changes):
    return Record([NOTHING._replace(**changes)])


def test_each_gets_what_they_were_best_at():
    given = awards(
        {
            "quads": record(clears=(0, 0, 0, 2), longest_combo=2, first_clear_at=9000),
            "combo": record(clears=(3, 0, 0, 0), longest_combo=3, first_clear_at=9000),
            "start": record(clears=(3, 0, 0, 0), first_clear_at=4200),
            "improved": Record([NOTHING], played=50, played_before=10, contests_before=1),
        }
    )
    figures_won = {"quads": 2, "combo": 3, "start": 5, "improved": 40}
    assert given == {kind: Award(kind, figure, True) for kind, figure in figures_won.items()}


def test_someone_who_is_best_at_everything_leaves_the_others_something_true():
    given = awards({"expert": record(pieces=90, drop_points=500), "child": record(pieces=44)})
    assert given == {"expert": Award("drops", 500, True), "child": Award("pieces", 44, False)}
    assert in_words(given["child"], record()) == ("Builder", "Placed 44 pieces")


@pytest.mark.parametrize(
    "little",
    [
        {},
        {"duration": 20_000, "pieces": 17, "drop_points": 300, "tidiest_run": 6},
        {"pieces": 25, "clears": (2, 0, 0, 0), "best_clear": 75, "first_clear_at": 9000},
    ],
)
def test_a_turn_in_which_little_happened_is_not_mocked_with_a_figure(little):
    said = in_words(awards({"Ana": record(**little)})["Ana"], record())
    assert said == ("Good sport", "Had a go, with everyone watching")


def test_only_several_rows_at_once_are_a_big_moment_and_a_richer_single_still_beats_it():
    singles = record(clears=(9, 0, 0, 0), best_clear=500)
    given = awards({"Ana": singles, "Bo": record(clears=(1, 1, 0, 0), best_clear=300)})
    assert given == {"Ana": Award("rows", 9, True), "Bo": Award("clear", 300, False)}


def test_two_who_did_only_the_same_thing_both_hear_of_it():
    given = awards({"Ana": record(pieces=44), "Bo": record(pieces=42)})
    assert given == {"Ana": Award("pieces", 44, True), "Bo": Award("pieces", 42, False)}


def test_eight_weak_turns_get_eight_kind_words_and_nobody_the_same_three_times_running():
    chance, heard = random.Random(1), [[] for _ in range(8)]
    for contest in range(60):
        # They came at different times, and play in any order.
        order = chance.sample(range(8), 8)
        given = awards({n: Record([NOTHING], contests_before=contest + n // 3) for n in order})
        assert len(set(given.values())) == 8
        for player, award in given.items():
            heard[player].append(in_words(award, record()))
    for words in heard:
        assert all(len(set(words[n : n + 3])) > 1 for n in range(len(words) - 2))
    assert len({word for words in heard for word in words}) == len(KIND_WORDS) == KIND_WORD_COUNT


@pytest.mark.parametrize("kind", MEASURES)
def test_each_kind_rests_in_one_of_any_three_contests(kind, monkeypatch):
    for other in MEASURES:
        monkeypatch.setitem(MEASURES, other, lambda _, figure=int(other == kind): figure)
    strong = record(clears=(0, 2, 0, 0))
    kinds = [awards({"Ana": strong._replace(contests_before=n)})["Ana"].kind for n in range(6)]
    for first in range(4):
        assert sorted(kinds[first : first + 3]) == sorted([kind, kind, KIND_WORD])


@pytest.mark.parametrize("seed", range(8))
def test_in_a_full_contest_all_are_true_and_no_two_are_alike(seed):
    chance = random.Random(seed)
    # With seed 0 all eight play the very same game.
    lengths = [chance.randint(40, 60) if seed else 40 for _ in range(8)]
    records = {
        player: Record([figures(well_played(seed=str(seed), pieces=pieces))])
        for player, pieces in enumerate(lengths)
    }
    given = awards(records)
    assert len({award.kind for award in given.values()}) == 8
    for player, (kind, figure, is_best) in given.items():
        assert figure == MEASURES[kind](records[player]) > 0
        others = [MEASURES[kind](each) for other, each in records.items() if other != player]
        beats = [
            not other or (figure < other if kind == "start" else figure > other) for other in others
        ]
        assert is_best == all(beats)


def test_every_kind_has_words():
    for kind in {*MEASURES, *WORDS}:
        assert "1,234" in in_words(Award(kind, 1234, True), record()).text


@pytest.mark.django_db(transaction=True)
def test_improvement_goes_by_earlier_contests_and_a_damaged_log_spoils_only_its_own_award(guest):
    first = Evening(guest)
    first.play(10, 30, 5)
    evening = Evening(guest)
    *_, damaged = evening.play(25, 20, 1)
    LogSegment.objects.filter(session=damaged.session).update(events=[[0, "nonsense"]])
    rows = standings(evening)
    assert rows[0].award == ("Most improved", "Up 15 points, from 10 to 25")
    assert [bool(row.award) for row in rows] == [True, True, False]
    assert "Most improved" in evening.get("night/").text
    assert "Most improved" not in [row.award.title for row in standings(first)]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("contests", "said"),
    [
        ([[4], [19], [17]], None),
        ([[4], [19], [22]], "Up 3 points, from 19 to 22"),
        ([[2, 5], [30, 14]], "Up 37 points, from 7 to 44"),
        ([[2], [30, 14]], None),
    ],
)
def test_it_is_the_difference_between_two_scores_that_the_room_saw(guest, contests, said):
    for scores in contests:
        evening = Evening(guest, ["Ana", "Bo"], rounds=len(scores))
        evening.do("withdraw", "Bo")
        evening.play(*scores)
    award = standings(evening)[0].award
    assert (award.text if award.text.startswith("Up") else None) == said


@pytest.mark.django_db(transaction=True)
def test_a_play_off_moves_nobodys_award(guest):
    def given():
        rows = standings(evening)
        return {row.entrant.name: row.award for row in rows}

    evening = Evening(guest)
    evening.play_well(12, 12, 12)
    before = given()
    evening.do("play-off")
    evening.play(1, 2, 3)
    assert (given(), len(set(before.values())) > 1) == (before, True)


@pytest.mark.django_db(transaction=True)
def test_the_count_of_contests_is_each_players_own_whatever_was_played(guest):
    Evening(guest, ["Ana", "Bo"]).play(1, 2)
    discarded = Evening(guest, ["Ana", "Bo"])
    discarded.play(1, 2)
    discarded.do("discard")
    sat_out = Evening(guest, ["Ana", "Bo"], turn_minutes=2)
    sat_out.do("withdraw", "Bo")
    sat_out.play(1)
    evening = Evening(guest)
    evening.play(3, 2, 1)
    Evening(guest).play(3, 2, 1)
    results = NightResults.of(evening.contest.night)
    scoreboard = results.scoreboard_of(evening.contest)
    give_awards(results, [scoreboard])
    assert [row.earned[1].contests_before for row in scoreboard.standings] == [2, 1, 0]
