"""The record of a game: its rules, seed and timed actions."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeAlias, TypeVar

from engine.challenges import LONGEST_MS
from engine.game import ACTIONS, Game
from engine.rules import Rules, RulesError, rules_for

# Version 2 adds a challenge. A game without one is still written as version 1.
VERSION, CHALLENGE_VERSION = 1, 2
MAX_BYTES = 32 * 1024 * 1024

Event: TypeAlias = tuple[int, str]
_Parts: TypeAlias = tuple[Rules, str, list[Event], int]
_T = TypeVar("_T")
_KIND_NAMES = {int: "a whole number", str: "text", bool: "true or false", list: "a list"}


class ReplayError(ValueError):
    """The data is not a replay. The message says where and why."""


@dataclass(frozen=True, slots=True)
class Replay:
    rules: Rules
    seed: str
    events: Sequence[Event]
    duration: int

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        if len(text) > MAX_BYTES:
            raise ReplayError(f"larger than the limit of {MAX_BYTES >> 20} MiB")
        if not text.strip():
            raise ReplayError("it is empty")
        try:
            data = json.loads(text)
        except RecursionError:
            raise ReplayError("not a replay: its JSON is nested too deeply") from None
        except ValueError as error:
            raise ReplayError(f"not valid JSON: {error}") from None
        return cls.from_dict(data)

    @classmethod
    def from_dict(cls, data: object) -> Self:
        if not isinstance(data, dict):
            raise ReplayError("a replay is a JSON object")
        version = _field(data, "version", int)
        if version not in READERS:
            known = ", ".join(map(str, READERS))
            raise ReplayError(f"version {version} is not supported; this engine reads {known}")
        return cls(*READERS[version](data))

    def to_dict(self) -> dict[str, Any]:
        return {
            "version": version_for(self.rules),
            "game": self.rules.game,
            "speed": self.rules.speed,
            "steady": self.rules.steady,
            **({"challenge": self.rules.challenge} if self.rules.challenge else {}),
            "seed": self.seed,
            "events": [list(event) for event in self.events],
            "duration": self.duration,
        }

    def run(self) -> Game:
        """Play the record to its end. A top-out stops it early."""
        game = Game(self.rules, self.seed)
        for time, action in self.events:
            game.apply(time, action)
        game.advance(self.duration)
        return game


def version_for(rules: Rules) -> int:
    return CHALLENGE_VERSION if rules.challenge else VERSION


def _read_version_1(data: dict[str, Any], challenge: str = "") -> _Parts:
    steady = "steady" in data and _field(data, "steady", bool)
    try:
        rules = rules_for(_field(data, "game", str), _field(data, "speed", str), steady, challenge)
    except RulesError as error:
        raise ReplayError(str(error)) from None
    seed = _field(data, "seed", str)
    try:
        seed.encode()
    except UnicodeEncodeError:
        raise ReplayError('"seed" is not valid Unicode') from None
    duration = _field(data, "duration", int)
    if duration < 0:
        raise ReplayError(f'"duration" cannot be negative, but is {duration}')
    return rules, seed, _events(_field(data, "events", list), duration), duration


def _read_version_2(data: dict[str, Any]) -> _Parts:
    if "challenge" not in data:
        raise ReplayError('version 2 is for challenges, and "challenge" is missing')
    if not (challenge := _field(data, "challenge", str)):
        raise ReplayError('"challenge" is empty')
    if (duration := _field(data, "duration", int)) > LONGEST_MS:
        raise ReplayError(f'a challenge lasts at most {LONGEST_MS}, but "duration" is {duration}')
    return _read_version_1(data, challenge)


# A new version adds a reader. None is ever taken away.
READERS: dict[int, Callable[[dict[str, Any]], _Parts]] = {1: _read_version_1, 2: _read_version_2}


def _field(data: dict[str, Any], key: str, kind: type[_T]) -> _T:
    if key not in data:
        raise ReplayError(f'"{key}" is missing')
    value = data[key]
    # Not isinstance: to Python, true is a whole number.
    if type(value) is not kind:
        raise ReplayError(f'"{key}" must be {_KIND_NAMES[kind]}, not {value!r:.40}')
    return value


def _events(entries: list[Any], duration: int) -> list[Event]:
    events = []
    previous = 0
    for number, entry in enumerate(entries, start=1):
        if not isinstance(entry, list | tuple) or len(entry) != 2:
            raise ReplayError(f"event {number} must be [time, action], not {entry!r:.40}")
        time, action = entry
        if type(time) is not int or time < 0:
            raise ReplayError(f"event {number}: the time {time!r:.40} is not whole milliseconds")
        if time < previous:
            raise ReplayError(f"event {number}: the time goes back from {previous} to {time}")
        if time > duration:
            raise ReplayError(f"event {number}: the time {time} is after the duration, {duration}")
        if action not in ACTIONS:
            raise ReplayError(f"event {number}: unknown action {action!r:.40}")
        events.append((time, action))
        previous = time
    return events
