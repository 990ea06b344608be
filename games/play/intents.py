"""What a player can ask of a session."""

from typing import NamedTuple, TypeAlias

from games.play.phases import Reason


class IntentError(Exception):
    """What was asked makes no sense, or not now. Nothing has changed."""

    def __init__(self, code: str, message: str) -> None:
        self.code = code
        self.message = message


class Input(NamedTuple):
    seq: int
    piece: int
    action: str


class Pause(NamedTuple):
    reason: Reason


class Ping(NamedTuple):
    round_trip: int | None = None


class Resume:
    pass


class End:
    pass


Intent: TypeAlias = Input | Ping | Pause | Resume | End
