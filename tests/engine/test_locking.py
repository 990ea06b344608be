import pytest

from tests.engine.positions import do, picture, position, rows


def locks_at(game):
    while not game.placed:
        game.advance(game.due)
    return game.time


@pytest.mark.parametrize("game", ["fall", "drop"])
def test_a_landed_piece_locks_after_half_a_second(game):
    assert locks_at(position(at=(3, 18), game=game)) == 500


@pytest.mark.parametrize(("game", "adjustments"), [("fall", 10), ("drop", 5)])
@pytest.mark.parametrize("moves", [("left", "right"), ("rotate_cw", "rotate_ccw")])
def test_sliding_or_spinning_on_the_floor_buys_time_only_so_often(game, adjustments, moves):
    played = position(piece="O", at=(4, 18), game=game)
    for count in range(1, adjustments + 2):
        played.apply(400 * count, moves[count % 2])
    assert locks_at(played) == 400 * adjustments + 500


def test_a_piece_slid_off_a_ledge_does_not_lock_in_the_air():
    game = position("#####..... " * 3, "O", at=(4, 15), adjustments=0)
    game.apply(499, "right")
    game.advance(1099)
    assert game.placed == 0
    assert locks_at(game) == 3 * 1100 + 500
    assert picture(game, 3) == rows("#####..... #######... #######...")


def test_a_turn_at_the_instant_of_a_fall_comes_after_the_fall():
    game = position("####...... " * 2, at=(3, 15))
    game.apply(1100, "rotate_cw")
    assert picture(game, 4) == rows("""
        ....@.....
        ....@@....
        ####@.....
        ####......""")
    locks_at(game)
    assert picture(game, 3) == rows("""
        ....#.....
        ######....
        #####.....""")


def test_a_full_row_goes_and_what_was_above_comes_down():
    game = position(
        """
        #.........
        ###...####
        .#########""",
        at=(3, 17),
    )
    assert picture(do(game, "hard_drop"), 3) == rows("""
        ..........
        #...#.....
        .#########""")


def test_two_rows_with_a_gap_between_go_together_and_score_as_two():
    game = position(
        """
        #########.
        #.#.#.#.#.
        #########.
        .########.""",
        "I",
        at=(7, 16),
        turn=1,
    )
    do(game, "hard_drop")
    assert (game.cleared, game.score, game.combo) == ([16, 18], 150, 1)
    assert picture(game, 3) == rows("""
        ..........
        #.#.#.#.##
        .#########""")


def test_cells_locked_above_the_well_come_down_when_a_row_clears():
    stack = "#......... " * 19 + "#########."
    game = do(position(stack, "I", at=(-2, -4), turn=1), "hard_drop")
    assert not game.over
    game = position(" ".join(game.snapshot()["rows"]), "I", at=(7, 16), turn=1)
    assert do(game, "hard_drop").board[0] == "I........."


def test_the_game_ends_only_when_the_next_piece_cannot_spawn():
    game = do(position("....#..... " * 16), "hard_drop")
    assert not game.over
    assert do(game, "hard_drop").over
    assert (game.active, game.ghost) == (None, None)


def test_nothing_happens_after_the_end():
    game = do(position("....#..... " * 18), "hard_drop")
    final = game.snapshot()
    game.apply(9000, "hold")
    assert game.over
    assert game.snapshot() == final
