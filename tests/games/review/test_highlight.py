import pytest

from engine import Replay
from games.play.states import game_fields
from games.review.highlight import Feat, choose
from games.review.indexed_replay import WINDOW_MS, IndexedReplay
from tests.engine.test_recorded_games import RECORDED
from tests.games.review.test_playhead import until
from tests.support.strategy import well_played


def best(rows, heights=None, gap=2000):
    times = [gap * number for number in range(1, len(rows) + 1)]
    return choose(times, rows, heights or [3] * len(rows))


def test_a_turn_that_cleared_no_row_has_no_highlight():
    assert (best([]), best([0, 0], [15, 19])) == (None, None)


@pytest.mark.parametrize(
    ("rows", "feat", "size"),
    [
        ([0, 1, 0], Feat.SINGLE, 1),
        ([1, 1, 0, 1], Feat.SHORT_COMBO, 2),
        ([2, 0, 1, 1], Feat.DOUBLE, 2),
        ([3, 0, 2, 1], Feat.TRIPLE, 3),
        ([1, 1, 1, 1, 0, 1, 1, 1, 0, 3], Feat.COMBO, 4),
        ([4, 0, 1, 1, 1], Feat.FOUR_ROWS, 4),
    ],
)
def test_the_greatest_feat_is_chosen(rows, feat, size):
    assert best(rows)[:2] == (feat, size)


def test_an_escape_is_shown_at_its_height_and_gives_way_only_to_four_rows():
    rows, heights = [0, 0, 1, 1, 3, 0], [12, 16, 15, 14, 11, 11]
    assert best(rows, heights) == (Feat.ESCAPE, 16, 2000, 7000)
    assert best([*rows, 4], [*heights, 7]).feat == Feat.FOUR_ROWS


def test_a_clear_on_the_way_to_the_top_is_no_escape():
    assert best([0, 1, 0, 0], [16, 15, 17, 20]).feat == Feat.SINGLE


@pytest.mark.parametrize("gap", [700, 2000, 9000])
def test_it_leads_up_to_the_later_of_two_equals_and_stays_a_second(gap):
    chosen = best([2, *[0] * 8, 2], gap=gap)
    assert chosen.end == 10 * gap + 1000
    assert 4000 <= chosen.end - chosen.start <= 6000


def test_it_never_begins_before_the_turn():
    assert best([1]).start == 0


@pytest.mark.parametrize("start", [0, 1234, WINDOW_MS - 2000, WINDOW_MS])
def test_an_excerpt_shows_what_the_replay_would_even_across_two_windows(start):
    replay, shown = well_played(pieces=40), {}
    frames = IndexedReplay(replay).excerpt(start, start + 5000, without=())
    assert frames[0] == game_fields(until(replay, start)) | {"time": start}
    for frame in frames:
        shown |= frame
    assert shown == game_fields(until(replay, start + 5000)) | {"time": start + 5000}


def test_the_highlight_of_each_recorded_game_has_a_clear_in_it():
    for path in [path for path in RECORDED if "long" not in path.stem]:
        replay = Replay.from_json(path.read_bytes())
        indexed = IndexedReplay(replay)
        chosen = choose(indexed.lock_times, indexed.rows_cleared, indexed.heights)
        assert bool(chosen) == bool(replay.run().lines)
        if chosen:
            _, *changes = indexed.excerpt(chosen.start, chosen.end, without=())
            assert any("lines" in frame for frame in changes), path
