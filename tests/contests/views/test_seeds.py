"""A replay's file has its seed, and so the pieces of everyone else in that round."""

import json

import pytest
from asgiref.sync import async_to_sync

from tests.support import records
from tests.support.clubs import Circle
from tests.support.evening import Evening

pytestmark = pytest.mark.django_db(transaction=True)


def test_it_is_kept_back_while_someone_who_withdrew_could_be_reinstated(guest):
    evening = Evening(guest, same_pieces=True)
    turn, _ = evening.play(1, 2)
    evening.do("withdraw", "Cy")
    replay = f"/sessions/{turn.session_id}/"
    assert guest.get(replay).status_code == 200
    assert guest.get(f"{replay}replay.json").status_code == 404
    evening.end("ended")
    assert guest.get(f"{replay}replay.json").status_code == 404

    assert evening.do("carry-on") is evening.do("reinstate", "Cy") is None
    evening.play(3)
    assert guest.get(f"{replay}replay.json").json()["seed"] == turn.session.seed


def test_a_clubs_export_keeps_it_back_too(owner):
    @async_to_sync
    async def read(response):
        return json.loads(b"".join([chunk async for chunk in response.streaming_content]))

    def seeds():
        (contest,) = read(circle.get("everything.json"))["nights"][0]["contests"]
        return {turn["replay"] and turn["replay"]["seed"] for turn in contest["turns"]}

    circle = Circle(owner)
    evening = circle.evening(["Ana", "Bo", "Cy"], same_pieces=True)
    turn, _ = evening.play(1, 2)
    evening.do("withdraw", "Cy")
    evening.end("ended")
    assert seeds() == {None}
    records.jump(days=8)
    assert seeds() == {turn.session.seed}
