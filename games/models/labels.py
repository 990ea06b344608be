"""Readable labels for the reasons and timeline entries of games.play.phases."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.play.phases import ATTACHED, DETACHED, STALLED, Phase, Reason

REASON_LABELS: dict[str, StrOrPromise] = {
    Reason.PLAYER: _("the player asked"),
    Reason.HIDDEN: _("the page was hidden"),
    Reason.UNFOCUSED: _("the window lost focus"),
    Reason.OFF_SCREEN: _("the well left the screen"),
    Reason.SETTINGS: _("the settings or the menu were opened"),
    Reason.GAMEPAD: _("the gamepad was disconnected"),
    Reason.IDLE: _("no input for a minute"),
    Reason.SILENCE: _("nothing heard for two seconds"),
    Reason.DISCONNECTED: _("the connection closed"),
    Reason.RECONNECTED: _("the page reconnected"),
    Reason.PAGE_LOAD: _("a page was loaded"),
    Reason.TAKEN_OVER: _("another page took over"),
    Reason.SERVER_RESTART: _("the server was stopping"),
    Reason.CANNOT_SAVE: _("the database refused to store it"),
    Reason.HOST: _("a host action"),
    Reason.HOST_MOVED: _("hosting moved to another device"),
    Reason.SEAT_REMOVED: _("the phone lost its seat"),
    Reason.CONTEST_OVER: _("the contest was finished or closed"),
    Reason.TOP_OUT: _("topped out"),
    Reason.ENDED: _("ended by the player"),
    Reason.NEW_ROUND: _("a new round was started"),
    Reason.TIME_LIMIT: _("time ran out"),
    Reason.PIECE_LIMIT: _("the last piece was placed"),
    Reason.EVENT_LIMIT: _("the input limit was reached"),
    Reason.ABANDONED: _("left unfinished"),
    Reason.MOVED: _("moved into an account"),
    Reason.DAMAGED: _("its record was damaged"),
}

MOMENT_LABELS: dict[str, str] = {
    ATTACHED: "Connected",
    DETACHED: "Disconnected",
    STALLED: "Network stall, clock held",
    Phase.READY: "Stopped before play began",
    Phase.COUNTDOWN: "Countdown",
    Phase.PLAYING: "Playing",
    Phase.PAUSED: "Paused",
    Phase.OVER: "Over",
}
