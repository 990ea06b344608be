"""The words for where a round stands and why. They are stored and sent, so they never change."""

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
    # The server pauses for these.
    IDLE = "idle"
    SILENCE = "silence"
    DISCONNECTED = "disconnected"
    RECONNECTED = "reconnected"
    PAGE_LOAD = "page_load"
    TAKEN_OVER = "taken_over"
    SERVER_RESTART = "server_restart"
    SAVING = "saving"
    HOST_MOVED = "host_moved"
    # These end a round, though the host may also just set one aside.
    HOST = "host"
    CONTEST_OVER = "contest_over"
    TOP_OUT = "top_out"
    ENDED = "ended"
    NEW_ROUND = "new_round"
    TIME_LIMIT = "time_limit"
    EVENT_LIMIT = "event_limit"
    ABANDONED = "abandoned"
    MOVED = "moved"


PAGE_REASONS = (Reason.PLAYER, Reason.HIDDEN, Reason.UNFOCUSED, Reason.OFF_SCREEN, Reason.SETTINGS)

REASON_LABELS: dict[str, str] = {
    Reason.PLAYER: "the player asked",
    Reason.HIDDEN: "the page was hidden",
    Reason.UNFOCUSED: "the window lost focus",
    Reason.OFF_SCREEN: "the well left the screen",
    Reason.SETTINGS: "the settings were opened",
    Reason.IDLE: "no input for a minute",
    Reason.SILENCE: "nothing heard for two seconds",
    Reason.DISCONNECTED: "the connection closed",
    Reason.RECONNECTED: "the page reconnected",
    Reason.PAGE_LOAD: "a page was loaded",
    Reason.TAKEN_OVER: "another page took over",
    Reason.SERVER_RESTART: "the server was stopping",
    Reason.HOST: "a host action",
    Reason.HOST_MOVED: "hosting moved to another device",
    Reason.CONTEST_OVER: "the contest was finished or closed",
    Reason.TOP_OUT: "topped out",
    Reason.ENDED: "ended by the player",
    Reason.NEW_ROUND: "a new round was started",
    Reason.TIME_LIMIT: "time ran out",
    Reason.EVENT_LIMIT: "the input limit was reached",
    Reason.ABANDONED: "left for a year",
    Reason.MOVED: "moved into an account",
}

# A timeline entry is a change of phase or one of these.
ATTACHED, DETACHED, STALLED = "attached", "detached", "stalled"

MOMENT_LABELS: dict[str, str] = {
    ATTACHED: "Connected",
    DETACHED: "Disconnected",
    STALLED: "Network stall, clock held",
    Phase.COUNTDOWN: "Countdown",
    Phase.PLAYING: "Playing",
    Phase.PAUSED: "Paused",
    Phase.OVER: "Over",
}
