"""What a night's screens and open pages follow."""

from contests.models import Contest, Night, Turn
from contests.results.scoreboard import Scoreboard


def in_focus(night: Night) -> Scoreboard | None:
    """The newest contest, unless the host has gone back to play on in an older one."""
    showable = night.contests.kept().filter(awaits_heats=False)
    contests = list(showable.select_related("heats").order_by("-touched_at"))
    if not contests:
        return None
    newest = max(contests, key=lambda contest: contest.created_at)
    *touched_since, usual = Scoreboard.of_all(contests[: contests.index(newest) + 1])
    for scoreboard in touched_since:
        last = scoreboard.last_played
        ended_at = last and last.session and last.session.ended_at
        if not scoreboard.finished or (ended_at and ended_at > newest.touched_at):
            return scoreboard
    return usual


def if_followed(contest: Contest) -> Scoreboard | None:
    """Its scoreboard, provided that it is the one in focus. Phones play in no other."""
    followed = in_focus(contest.night)
    return followed if followed and followed.contest == contest else None


def revision(night: Night) -> str:
    """Changes with any result or edit. Read it before what it stands for, so none is missed."""
    ended_turns = Turn.objects.filter(contest__night=night, session__ended_at__isnull=False)
    return f"{night.edits}.{ended_turns.count()}.{night.has_ended:d}"
