"""Actions on turns that are being played on guests' phones."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from contests.hosting.checks import Report, find_turn, require_unfinished
from contests.live import joint_start
from contests.results.scoreboard import Scoreboard
from contests.wording import listed


def go(scoreboard: Scoreboard) -> Report:
    if not scoreboard.queue.gathering:
        raise ValidationError(_("Nobody is waiting to start together."))
    if not any(turn.is_connected for turn in scoreboard.queue.gathering):
        raise ValidationError(_("None of the players' phones is connected."))
    players = [turn.entrant for turn in joint_start.start(scoreboard)]
    return lambda: _("Started %(names)s without waiting.") % {"names": listed(players)}


def end_turn(scoreboard: Scoreboard, turn: int) -> Report:
    awaited = find_turn(scoreboard, turn)
    named = {"name": awaited.entrant}
    if awaited not in scoreboard.playable or not awaited.played:
        raise ValidationError(_("%(name)s is not in the middle of that turn.") % named)
    awaited.cut_short = True
    awaited.save(update_fields=["cut_short"])
    return lambda: _("Ended the turn of %(name)s.") % named


def call_phones(scoreboard: Scoreboard) -> Report:
    """Any action on a contest makes it the one that phones and screens follow."""
    require_unfinished(scoreboard)
    return lambda: _("Went back to this contest.")
