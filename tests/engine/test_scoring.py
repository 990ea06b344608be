import pytest

from tests.engine.positions import clearing, do, position


@pytest.mark.parametrize(
    ("game", "count", "points"),
    [
        *[("fall", 1, 50), ("fall", 2, 150), ("fall", 3, 350), ("fall", 4, 800)],
        *[("drop", 1, 100), ("drop", 2, 300), ("drop", 3, 500), ("drop", 4, 800)],
    ],
)
@pytest.mark.parametrize("level", [1, 3])
def test_a_clear_pays_its_base_points_times_the_level(game, count, points, level):
    played = do(clearing(count, game=game, lines=10 * (level - 1)), "hard_drop")
    assert played.score == points * level
    assert played.cleared == list(range(20 - count, 20))


@pytest.mark.parametrize(("count", "points"), [(1, 75), (2, 225), (3, 525), (4, 1200)])
@pytest.mark.parametrize("combo_before", [1, 5])
def test_block_fall_pays_half_as_much_again_in_a_combo(count, points, combo_before):
    played = do(clearing(count, combo=combo_before), "hard_drop")
    assert (played.score, played.combo) == (points, combo_before + 1)


def test_block_drop_pays_nothing_for_a_combo():
    assert do(clearing(2, game="drop", combo=3), "hard_drop").score == 300


def test_the_combo_starts_at_zero_and_a_piece_that_clears_nothing_resets_it():
    assert position().combo == 0
    assert do(position(combo=4), "hard_drop").combo == 0


def test_rows_are_paid_at_the_level_from_before_they_count():
    played = do(clearing(4, lines=9), "hard_drop")
    assert (played.score, played.lines, played.level) == (800, 13, 2)


@pytest.mark.parametrize("game", ["fall", "drop"])
class TestDropPoints:
    def test_a_soft_drop_pays_one_a_row_at_any_level_or_combo(self, game):
        assert do(position(game=game, lines=50, combo=3), *["soft_drop"] * 5).score == 5

    def test_a_hard_drop_pays_two_a_row_at_any_level_or_combo(self, game):
        assert do(position(game=game, lines=50, combo=3), "hard_drop").score == 2 * 18

    def test_a_soft_drop_on_the_floor_pays_nothing_and_does_not_lock(self, game):
        played = do(position(game=game, at=(3, 18)), "soft_drop")
        assert (played.score, played.placed) == (0, 0)

    def test_gravity_pays_nothing(self, game):
        played = position(game=game)
        played.advance(5000)
        assert played.active["y"] > 0
        assert played.score == 0


class TestRestart:
    def test_rows_already_paid_for_pay_nothing_again(self):
        game = do(position(), *["soft_drop"] * 5, "restart", *["soft_drop"] * 7)
        assert game.score == 7
        assert do(game, "restart", "hard_drop").score == 7 + 2 * (18 - 7)

    def test_the_next_piece_owes_nothing(self):
        game = do(position(), *["soft_drop"] * 5, "restart", "hold", "soft_drop")
        assert game.score == 6

    def test_it_keeps_the_shape_the_queue_and_the_spent_hold(self):
        game = do(position(), "hold")
        before = game.result()
        assert do(game, "left", "rotate_cw", "restart").result() == before
        assert not game.can_hold
