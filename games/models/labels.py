"""The stored words of games.play.phases, as people read them."""

from games.play.phases import ATTACHED, DETACHED, STALLED, Phase, Reason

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
    Reason.CANNOT_SAVE: "the database refused to store it",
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

MOMENT_LABELS: dict[str, str] = {
    ATTACHED: "Connected",
    DETACHED: "Disconnected",
    STALLED: "Network stall, clock held",
    Phase.COUNTDOWN: "Countdown",
    Phase.PLAYING: "Playing",
    Phase.PAUSED: "Paused",
    Phase.OVER: "Over",
}
