"""A session's phases, and the reasons for them. They are stored and sent, so they never change."""

from enum import StrEnum


class Phase(StrEnum):
    READY = "ready"
    COUNTDOWN = "countdown"
    PLAYING = "playing"
    PAUSED = "paused"
    OVER = "over"


RUNNING = frozenset({Phase.COUNTDOWN, Phase.PLAYING})


class Reason(StrEnum):
    # A page may give one of these when it asks to pause.
    PLAYER = "player"
    HIDDEN = "hidden"
    UNFOCUSED = "unfocused"
    OFF_SCREEN = "off_screen"
    SETTINGS = "settings"
    GAMEPAD = "gamepad"
    # The server pauses for these.
    IDLE = "idle"
    SILENCE = "silence"
    DISCONNECTED = "disconnected"
    RECONNECTED = "reconnected"
    PAGE_LOAD = "page_load"
    TAKEN_OVER = "taken_over"
    SERVER_RESTART = "server_restart"
    SAVING = "saving"
    CANNOT_SAVE = "cannot_save"
    HOST_MOVED = "host_moved"
    SEAT_REMOVED = "seat_removed"
    # These end a session, though the host may also just set one aside.
    HOST = "host"
    CONTEST_OVER = "contest_over"
    TOP_OUT = "top_out"
    ENDED = "ended"
    NEW_ROUND = "new_round"
    TIME_LIMIT = "time_limit"
    PIECE_LIMIT = "piece_limit"
    EVENT_LIMIT = "event_limit"
    ABANDONED = "abandoned"
    MOVED = "moved"
    DAMAGED = "damaged"


PAGE_REASONS = (
    Reason.PLAYER,
    Reason.HIDDEN,
    Reason.UNFOCUSED,
    Reason.OFF_SCREEN,
    Reason.SETTINGS,
    Reason.GAMEPAD,
)

# A timeline entry is a change of phase or one of these.
ATTACHED, DETACHED, STALLED = "attached", "detached", "stalled"
