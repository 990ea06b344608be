"""What a page may send, and the codes with which a socket is closed. See docs/protocol.md."""

import json
from collections.abc import Callable
from enum import IntEnum
from typing import Any, NamedTuple, TypeAlias

from engine.game import PLAYER_ACTIONS
from games.infrastructure.compact_json import encode
from games.play.intents import End, Input, Intent, IntentError, Pause, Ping, Resume
from games.play.phases import PAGE_REASONS, Reason

_LARGEST_NUMBER = 2**53 - 1


class Close(IntEnum):
    TAKEN_OVER = 4001
    TURN_CHANGED = 4002
    NOT_YOURS = 4003
    CONTEST_OVER = 4004
    LIMIT = 4008
    RESTARTING = 4012


class RefusedError(Exception):
    """Closes the socket. A limit comes with a message, since a close code cannot say which."""

    def __init__(self, code: Close, message: str = "") -> None:
        self.code = code
        self.message = message


class New(NamedTuple):
    speed: str | None
    steady: bool | None


class Cheer(NamedTuple):
    sign: str


Command: TypeAlias = Intent | New | Cheer
SIGNS = ("heart", "star", "flame", "laugh")


def _bad_field(name: str, expected: str) -> IntentError:
    return IntentError("bad_field", f'"{name}" must be {expected}.')


def _input(data: dict[str, Any]) -> Input:
    seq, piece, action = data.get("seq"), data.get("piece"), data.get("action")
    if type(seq) is not int or not 1 <= seq <= _LARGEST_NUMBER:
        raise _bad_field("seq", "a whole number from 1")
    if type(piece) is not int or piece < 0:
        raise _bad_field("piece", "a whole number from 0")
    if action not in PLAYER_ACTIONS:
        raise _bad_field("action", f"one of {', '.join(PLAYER_ACTIONS)}")
    return Input(seq, piece, action)


def _ping(data: dict[str, Any]) -> Ping:
    round_trip = data.get("rtt")
    if round_trip is not None and (type(round_trip) is not int or round_trip < 0):
        raise _bad_field("rtt", "a whole number of milliseconds from 0")
    return Ping(round_trip)


def _pause(data: dict[str, Any]) -> Pause:
    reason = data.get("reason", Reason.PLAYER)
    if reason not in PAGE_REASONS:
        raise _bad_field("reason", f"one of {', '.join(PAGE_REASONS)}")
    return Pause(Reason(reason))


def _new(data: dict[str, Any]) -> New:
    speed, steady = data.get("speed"), data.get("steady")
    if not isinstance(speed, str | None):
        raise _bad_field("speed", "text")
    if not isinstance(steady, bool | None):
        raise _bad_field("steady", "true or false")
    return New(speed, steady)


def _cheer(data: dict[str, Any]) -> Cheer:
    if (sign := data.get("sign")) not in SIGNS:
        raise _bad_field("sign", f"one of {', '.join(SIGNS)}")
    return Cheer(sign)


_PARSERS: dict[str, Callable[[dict[str, Any]], Command]] = {
    "input": _input,
    "ping": _ping,
    "pause": _pause,
    "resume": lambda _: Resume(),
    "end": lambda _: End(),
    "new": _new,
    "cheer": _cheer,
}


def parse(text: str | None) -> Command:
    """Parses a page's message, or raises IntentError. `text` is None for a binary frame."""
    if text is None:
        raise IntentError("bad_json", "Send JSON in a text frame, not a binary one.")
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise IntentError("bad_json", f"The message is not valid JSON: {error}.") from None
    if not isinstance(data, dict):
        raise IntentError("bad_json", "A message must be a JSON object.")
    kind = data.get("type")
    if not isinstance(kind, str) or kind not in _PARSERS:
        raise IntentError("bad_type", f'"type" must be one of {", ".join(_PARSERS)}.')
    return _PARSERS[kind](data)


PONG = encode({"type": "pong"})
