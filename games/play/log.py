"""A session's inputs in memory, at eight bytes each."""

import struct
from array import array
from collections.abc import Iterable
from typing import Self

from engine.replay import Event

# These codes are stored in Redis, so none may change or be used again.
_CODES = {
    "left": 0,
    "right": 1,
    "rotate_cw": 2,
    "rotate_ccw": 3,
    "soft_drop": 4,
    "hard_drop": 5,
    "hold": 6,
    "restart": 7,
}
_ACTIONS = {code: action for action, code in _CODES.items()}

EVENT_BYTES = 8


class EventLog:
    __slots__ = ("_packed",)

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self._packed = array("Q")
        for time, action in events:
            self.append(time, action)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        log = cls()
        log._packed.extend(struct.unpack_from(f"<{len(data) // EVENT_BYTES}Q", data))
        return log

    def __len__(self) -> int:
        return len(self._packed)

    def append(self, time: int, action: str) -> None:
        self._packed.append(time << 8 | _CODES[action])

    def events(self, start: int = 0, stop: int | None = None) -> list[Event]:
        return [(packed >> 8, _ACTIONS[packed & 0xFF]) for packed in self._packed[start:stop]]

    def to_bytes(self, start: int = 0) -> bytes:
        tail = self._packed[start:]
        return struct.pack(f"<{len(tail)}Q", *tail)
