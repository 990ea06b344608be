"""The stored form of a session, the same in the database and in Redis."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from games.play.phases import Phase, Reason
from games.play.session import LiveSession

FORMAT = 1


@dataclass(frozen=True, slots=True)
class SavedSession:
    epoch: int
    phase: Phase
    reason: Reason | None
    event_count: int
    game: dict[str, Any]

    @classmethod
    def of(cls, live: LiveSession, epoch: int) -> Self:
        return cls(epoch, live.phase, live.reason, len(live.log), live.game.snapshot())

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "SavedSession":
        if data["format"] not in READERS:
            raise ValueError(f"a session saved in format {data['format']} needs a newer Blockfall")
        return READERS[data["format"]](data)

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "epoch": self.epoch,
            "phase": self.phase,
            "reason": self.reason,
            "event_count": self.event_count,
            "game": self.game,
        }

    @property
    def recency(self) -> tuple[int, int, int, bool]:
        """A sort key for copies of one session: the greater is the newer."""
        return self.epoch, self.game["time"], self.event_count, self.phase is Phase.OVER


def _read_format_1(data: Mapping[str, Any]) -> SavedSession:
    phase, reason = Phase(data["phase"]), Reason(data["reason"]) if data["reason"] else None
    return SavedSession(data["epoch"], phase, reason, data["event_count"], data["game"])


# A new format adds a reader. None is ever taken away.
READERS: dict[int, Callable[[Mapping[str, Any]], SavedSession]] = {1: _read_format_1}
