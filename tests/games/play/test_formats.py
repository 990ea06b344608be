"""What is stored keeps its meaning, and a later version can be read beside the first."""

import pytest

from contests.hosting import actions, turns
from engine import Game, Replay, ReplayError, game, replay, rules_for
from games.play import saved
from games.play.log import EventLog
from games.play.phases import Phase
from games.play.saved import SavedSession
from games.play.session import LiveSession


def test_each_input_keeps_its_code_in_redis():
    actions = "left right rotate_cw rotate_ccw soft_drop hard_drop hold restart"
    packed = EventLog((1, action) for action in actions.split()).to_bytes()
    assert packed == b"".join(bytes([code, 1, 0, 0, 0, 0, 0, 0]) for code in range(8))


def test_each_host_action_keeps_its_stored_name():
    stored = "rename add postpone withdraw reinstate retake finish discard move_hosting"
    assert {each.kind for each in actions.ACTIONS.values()} >= set(stored.split())
    assert turns.retake.kind == "retake"


def test_a_later_replay_version_is_read_beside_the_first(monkeypatch):
    record = Replay(rules_for("drop"), "seed", [(5, "left")], 9)
    first = record.to_dict()
    second = {"version": 3, "wrapped": first}
    with pytest.raises(ReplayError, match="version 3 is not supported"):
        Replay.from_dict(second)
    monkeypatch.setitem(replay.READERS, 3, lambda data: replay.READERS[1](data["wrapped"]))
    assert Replay.from_dict(second) == Replay.from_dict(first) == record


def test_a_later_snapshot_version_is_read_beside_the_first(monkeypatch):
    first = Game(rules_for("drop"), "seed").snapshot()
    second = {"version": 3, "wrapped": first}
    with pytest.raises(ValueError, match="version 3"):
        Game.restore(second)
    monkeypatch.setitem(
        game.SNAPSHOT_READERS, 3, lambda data: game.SNAPSHOT_READERS[1](data["wrapped"])
    )
    assert Game.restore(second).snapshot() == Game.restore(first).snapshot() == first


def test_a_second_format_of_saved_session_is_read_beside_the_first(monkeypatch):
    state = SavedSession.of(LiveSession(Game(rules_for("drop"), "s"), EventLog(), Phase.READY), 1)
    second = {"format": 2, "wrapped": state.to_dict()}
    with pytest.raises(ValueError, match="needs a newer Blockfall"):
        SavedSession.from_dict(second)
    monkeypatch.setitem(saved.READERS, 2, lambda data: saved.READERS[1](data["wrapped"]))
    assert SavedSession.from_dict(second) == SavedSession.from_dict(state.to_dict()) == state
