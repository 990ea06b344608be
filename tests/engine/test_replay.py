import json
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine import Replay, ReplayError
from engine.replay import MAX_BYTES
from tests.support.arbitrary import json_values
from tests.support.services import ROOT

GOOD = {
    "version": 1,
    "game": "fall",
    "speed": "standard",
    "steady": False,
    "seed": "9f2c",
    "events": [[350, "left"], [900, "hard_drop"]],
    "duration": 4000,
}


def test_the_public_api_is_what_the_docs_promise():
    assert engine.__all__ == ["Game", "Replay", "ReplayError", "Rules", "RulesError", "rules_for"]


def test_a_replay_comes_back_as_it_went_in_less_unknown_keys():
    assert Replay.from_dict(GOOD | {"note": "hello"}).to_dict() == GOOD


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_may_be_saved_as_windows_saves_it(encoding):
    text = json.dumps(GOOD, indent=2).replace("\n", "\r\n")
    assert Replay.from_json(text.encode(encoding)).to_dict() == GOOD


def test_a_huge_duration_stops_at_game_over():
    assert Replay.from_dict(GOOD | {"duration": 10**30}).run().over


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 3}, "version 3 is not supported"),
        ({"version": 2}, 'version 2 is for challenges, and "challenge" is missing'),
        ({"version": True}, '"version" must be a whole number'),
        ({"game": "chess"}, "unknown game 'chess'"),
        ({"speed": "slow"}, "no speed 'slow'"),
        ({"steady": "no"}, '"steady" must be true or false'),
        ({"seed": 7}, '"seed" must be text'),
        ({"seed": "\ud800"}, "not valid Unicode"),
        ({"duration": -1}, "cannot be negative"),
        ({"duration": 899}, "event 2: the time 900 is after the duration"),
        ({"events": [[5, "left"], [4, "left"]]}, "event 2: the time goes back"),
        ({"events": [[1.5, "left"]]}, "event 1: the time 1.5"),
        ({"events": [[1, "jump"]]}, "event 1: unknown action 'jump'"),
        ({"events": ["left"]}, r"event 1 must be \[time, action\]"),
    ],
)
def test_a_bad_field_is_named(change, cause):
    with pytest.raises(ReplayError, match=cause):
        Replay.from_dict(GOOD | change)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"", "empty"),
        (b"{", "not valid JSON"),
        (b"\xff\xfe\xfd", "not valid JSON"),
        (b"[]", "a JSON object"),
        (b"{}", '"version" is missing'),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * (MAX_BYTES + 1), "limit of 32 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(text, cause):
    with pytest.raises(ReplayError, match=cause):
        Replay.from_json(text)


@given(
    st.binary()
    | st.dictionaries(st.sampled_from(list(GOOD)), json_values).map(lambda d: json.dumps(GOOD | d))
)
def test_any_input_is_either_replayed_or_refused(text):
    with suppress(ReplayError):
        assert len(Replay.from_json(text).run().board) == 20


def test_the_command_needs_only_the_standard_library_and_reports_each_file(tmp_path):
    good, bad, absent = (tmp_path / name for name in ["good.json", "bad.json", "absent.json"])
    good.write_text(json.dumps(GOOD))
    bad.write_text("{}")

    def run(*files):
        command = [sys.executable, "-S", "-m", "engine", *files]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)

    assert run(good).returncode == 0
    done = run(good, bad, absent, good)
    assert done.returncode == 2
    result = Replay.from_dict(GOOD).run().result()
    assert [json.loads(line) for line in done.stdout.splitlines()] == [result, result]
    assert done.stderr.splitlines() == [
        f'{bad}: "version" is missing',
        f"{absent}: No such file or directory",
    ]


def test_the_command_ends_quietly_when_its_reader_does(tmp_path):
    (file := tmp_path / "good.json").write_text(json.dumps(GOOD))
    command = [sys.executable, "-m", "engine", *[file] * 1000]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as process:
        assert "score" in json.loads(process.stdout.readline())
        process.stdout.close()
        assert process.stderr.read() == b""
