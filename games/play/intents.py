"""What a player can ask of a session."""

from typing import NamedTuple, TypeAlias

from games.play.phases import Reason


class IntentError(Exception):
    """A request is invalid, or not allowed now. The session has not changed."""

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
