import json
from pathlib import Path

import pytest

from engine import Replay

RECORDED = sorted((Path(__file__).parents[1] / "data" / "recorded-games").glob("*.json"))


def test_the_recordings_are_all_here():
    assert len(RECORDED) == 29


@pytest.mark.parametrize("path", RECORDED, ids=lambda path: path.stem)
def test_a_recorded_game_gives_its_expected_result(path):
    text = path.read_text()
    assert Replay.from_json(text).run().result() == json.loads(text)["expected"]
