import pytest

from engine import Game, rules_for
from engine.shapes import CELLS, SHAPES
from tests.engine.positions import cells, do, picture, position, rows


def test_the_well_is_ten_wide_and_twenty_tall():
    assert Game(rules_for("drop"), "seed").board == ["." * 10] * 20
    assert min(x for x, _ in cells(do(position(), *["left"] * 12))) == 0
    assert max(x for x, _ in cells(do(position(), *["right"] * 12))) == 9


def test_there_are_seven_shapes_of_four_cells():
    assert sorted(SHAPES) == list("IJLOSTZ")
    assert {len(set(turn)) for turns in CELLS.values() for turn in turns} == {4}


@pytest.mark.parametrize(
    ("shape", "drawing"),
    [
        ("I", "...@@@@... .........."),
        ("J", "...@...... ...@@@...."),
        ("L", ".....@.... ...@@@...."),
        ("O", "....@@.... ....@@...."),
        ("S", "....@@.... ...@@....."),
        ("T", "....@..... ...@@@...."),
        ("Z", "...@@..... ....@@...."),
    ],
)
def test_each_shape_appears_at_the_top(shape, drawing):
    assert picture(position(piece=shape), 20)[:2] == rows(drawing)


def test_a_turn_is_a_quarter_either_way():
    start = {"at": (3, 17)}
    assert picture(do(position(**start), "rotate_cw"), 3) == rows("""
        ....@.....
        ....@@....
        ....@.....""")
    assert picture(do(position(**start), "rotate_ccw"), 3) == rows("""
        ....@.....
        ...@@.....
        ....@.....""")


def test_a_hard_drop_lands_exactly_on_the_ghost():
    game = position("....#..... ....#.....")
    assert game.ghost == 16
    assert picture(do(game, "hard_drop"), 4) == rows("""
        ....#.....
        ...###....
        ....#.....
        ....#.....""")


@pytest.mark.parametrize("game", ["fall", "drop"])
class TestKicks:
    def test_one_column_right_from_the_left_wall(self, game):
        played = do(position(at=(-1, 17), turn=1, game=game), "rotate_ccw")
        assert picture(played, 3) == rows(".@........ @@@....... ..........")

    def test_one_column_left_from_the_right_wall(self, game):
        played = do(position(at=(8, 17), turn=3, game=game), "rotate_cw")
        assert picture(played, 3) == rows("........@. .......@@@ ..........")

    def test_one_row_up_from_the_floor(self, game):
        played = do(position(at=(3, 18), game=game), "rotate_cw")
        assert picture(played, 3) == rows("....@..... ....@@.... ....@.....")

    def test_right_is_tried_before_left_and_up(self, game):
        played = do(position("....#.....", at=(3, 17), game=game), "rotate_cw")
        assert picture(played, 3) == rows(".....@.... .....@@... ....#@....")

    def test_left_is_tried_before_up(self, game):
        played = do(position("....##....", at=(3, 17), game=game), "rotate_cw")
        assert picture(played, 3) == rows("...@...... ...@@..... ...@##....")


@pytest.mark.parametrize(
    ("x", "turn", "kicked"), [(-2, 1, "@@@@......"), (8, 3, "......@@@@")], ids=["right", "left"]
)
def test_only_block_falls_bar_kicks_two_columns(x, turn, kicked):
    pose = {"piece": "I", "at": (x, 10), "turn": turn}
    assert kicked in picture(do(position(**pose), "rotate_cw"), 20)
    assert do(position(**pose, game="drop"), "rotate_cw").active["turn"] == turn


def test_a_turn_that_fits_nowhere_changes_nothing_and_uses_nothing_up():
    game = position(".######### " * 6, "I", at=(-2, 16), turn=1)
    before = game.snapshot()
    assert do(game, "rotate_cw", "rotate_ccw", "left", "right").snapshot() == before


def test_a_bar_can_turn_the_moment_it_spawns():
    game = do(position(piece="I"), "rotate_cw")
    assert cells(game) == {(5, -1), (5, 0), (5, 1), (5, 2)}
    assert not game.over


def test_an_unknown_action_or_an_earlier_time_is_refused():
    game = position()
    with pytest.raises(ValueError, match="unknown action 'jump'"):
        game.apply(0, "jump")
    game.advance(10)
    with pytest.raises(ValueError, match="from 10 to 9"):
        game.advance(9)
