import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.sockets.protocol import Input, IntentError, parse
from games.web import limits
from tests.support.arbitrary import json_values

FIELDS = ["seq", "piece", "action", "reason", "speed", "steady", "rtt"]
INPUT = {"type": "input", "seq": 5, "piece": 0, "action": "left"}

BAD_MESSAGES = [
    ("{", "bad_json", "not valid JSON"),
    ("[]", "bad_json", "JSON object"),
    ("[" * 2000, "bad_json", "not valid JSON"),
    (b"{}", "bad_json", "text frame"),
    ({}, "bad_type", '"type"'),
    ({"type": ["input"]}, "bad_type", '"type"'),
    (INPUT | {"seq": 0}, "bad_field", '"seq"'),
    (INPUT | {"seq": True}, "bad_field", '"seq"'),
    (INPUT | {"seq": 2**63}, "bad_field", '"seq"'),
    (INPUT | {"piece": "0"}, "bad_field", '"piece"'),
    (INPUT | {"action": "restart"}, "bad_field", '"action"'),
    ({"type": "pause", "reason": "top_out"}, "bad_field", '"reason"'),
    *(({"type": "ping", "rtt": bad}, "bad_field", '"rtt"') for bad in [-1, 1.5, "80", True]),
    ({"type": "new", "speed": "slow"}, "bad_field", "no speed 'slow'"),
    ({"type": "new", "steady": 1}, "bad_field", '"steady"'),
]


async def test_a_bad_message_gets_its_cause_and_changes_nothing(hub, guest):
    socket = await guest.play()
    before = socket.state
    for message, code, cause in BAD_MESSAGES:
        frame = json.dumps(message) if isinstance(message, dict) else message
        await socket.communicator.send_to(
            **{f"{'bytes' if isinstance(frame, bytes) else 'text'}_data": frame}
        )
        error = await socket.receive()
        assert (error["type"], error["code"]) == ("error", code)
        assert cause in error["message"]
    assert await socket.wait(0) == before | {"ack": 1}


@given(
    st.text()
    | st.builds(
        lambda kind, fields: json.dumps(INPUT | fields | {"type": kind}),
        st.sampled_from(["input", "pause", "new", "ping"]) | json_values,
        st.dictionaries(st.sampled_from(FIELDS), json_values),
    )
)
def test_any_frame_is_either_understood_or_refused(text):
    with suppress(IntentError):
        command = parse(text)
        assert not isinstance(command, Input) or type(command.seq) is type(command.piece) is int


@pytest.mark.parametrize(("per_second", "allowed"), [(60, True), (190, True), (200, False)])
def test_the_rate_limit_is_a_sustained_two_hundred_a_second(per_second, allowed):
    rate = limits.MessageRate()
    assert all(rate.allows(n * 1000 // per_second) for n in range(per_second * 10)) == allowed
