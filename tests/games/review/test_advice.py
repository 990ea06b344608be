import random

import pytest

from engine import Game, Replay, rules_for
from engine.well import EMPTY, holes_in, new_holes
from games.review.advice import trend, what_cost_most
from games.review.indexed_replay import IndexedReplay
from games.review.ledger import ledger
from tests.support import records
from tests.support.strategy import plan, well_played


def only_drops(pieces, challenge=""):
    events = [(100 * n, "hard_drop") for n in range(1, pieces + 1)]
    return Replay(rules_for("fall", challenge=challenge), "s", events, 100 * pieces)


def never_drops(pieces, challenge=""):
    """Steers as the bot does, the moment that each piece appears."""
    game, events = Game(rules_for("drop", challenge=challenge), "s"), []
    for placed in range(pieces):
        for action in plan(game.board, game.active, game.marks)[:-1]:
            game.apply(game.time, action)
            events.append((game.time, action))
        while game.placed == placed:
            game.advance(game.due)
    return Replay(game.rules, "s", events, game.time)


def advice_on(replay, **limits):
    session = records.solo_session("device", replay=replay)
    vars(session).update(limits)
    return what_cost_most(session)


def test_new_holes_are_the_highest_in_each_column_that_gained_some():
    before = ["..........", "..........", "T.........", ".T........"]
    after = ["III.......", "..I.......", "T.I.......", ".TI......."]
    assert new_holes(before, after) == [(0, 1), (1, 1), (1, 2)]


@pytest.mark.parametrize("challenge", ["", "dig", "tidy"])
def test_a_reel_marks_just_the_pieces_that_made_holes(challenge):
    replay = only_drops(5, challenge)
    boards = [Replay(replay.rules, "s", replay.events[:n], 100 * n).run().board for n in range(6)]
    expected = [n for n in range(1, 6) if holes_in(boards[n]) > holes_in(boards[n - 1])]
    gaps = IndexedReplay(replay).gaps
    assert [(gap.piece, gap.time) for gap in gaps] == [(n, 100 * n) for n in expected] != []
    for gap in gaps:
        assert {boards[gap.piece][y][x] for x, y in gap.cells} == {EMPTY}
        assert len(gap.cells) == holes_in(boards[gap.piece]) - holes_in(boards[gap.piece - 1])


@pytest.mark.django_db
class TestWhatCostMost:
    def test_gaps(self):
        replay = only_drops(8)
        assert (
            advice_on(replay)
            == f"What cost most: {len(IndexedReplay(replay).gaps)} pieces covered a gap."
        )

    @pytest.mark.parametrize(("challenge", "time_limit"), [("", None), ("dig", 60_000)])
    def test_waiting(self, challenge, time_limit):
        replay = never_drops(4, challenge)
        advice = advice_on(replay, time_limit=time_limit)
        assert f"{replay.duration // 1000} seconds went by" in advice

    def test_waiting_before_each_drop(self):
        quick = well_played("drop", "slow", pieces=6, challenge="tidy", gap=1)
        late = [
            (at + 3000 * sum(action == "hard_drop" for _, action in quick.events[: n + 1]), action)
            for n, (at, action) in enumerate(quick.events)
        ]
        replay = Replay(quick.rules, quick.seed, late, late[-1][0])
        assert "18 seconds went by" in advice_on(replay, time_limit=60_000)

    def test_missing_a_challenges_goal(self):
        moves = [(n, action) for n in range(4) for action in ["left"] * 5 + ["hard_drop"]]
        replay = Replay(rules_for("fall", challenge="picture"), "s", moves, 4)
        missed = sum(entry.goal_points == 10 for entry in ledger(replay))
        assert f"{missed} pieces did nothing for the goal" in advice_on(replay, time_limit=60_000)

    def test_single_rows(self):
        replay = well_played("drop", pieces=60)
        singles = IndexedReplay(replay).rows_cleared.count(1)
        assert f"{singles} rows went one at a time" in advice_on(replay)

    def test_nothing_is_made_up(self):
        assert advice_on(only_drops(2)) == ""
        replays = (well_played(seed=str(n), pieces=3) for n in range(20))
        tidy = next(replay for replay in replays if not IndexedReplay(replay).gaps)
        assert advice_on(tidy) == "Not one piece covered a gap."


class TestTheTrend:
    def test_it_needs_ten_rounds(self):
        assert trend(range(100, 1000, 100)) == ""
        assert trend(range(100, 1100, 100)).startswith("You are improving")
        assert trend(range(1000, 0, -100)).endswith("scores 300, down from 800.")

    def test_one_lucky_round_is_none_and_chance_seldom_is(self):
        assert trend([500] * 9 + [90_000]).startswith("No clear change")
        chance = random.Random(1)
        words = [trend([chance.randrange(5000) for _ in range(20)]) for _ in range(1000)]
        assert 20 < sum("improving" in each for each in words) < 80

    def test_it_is_on_the_page(self, db, guest):
        for score in range(1, 11):
            assert "You are improving" not in guest.get("/me/").text
            records.solo_session(guest.device, score)
        assert "You are improving" in guest.get("/me/").text
