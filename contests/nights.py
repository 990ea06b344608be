"""A night's beginning and end, and which of its contests is the one of the moment."""

from datetime import datetime

from contests import codes
from contests.models import Contest, Night
from contests.scoreboard import Scoreboard


def tonight(host: str) -> Night | None:
    return Night.objects.open().filter(host=host).first()


def begin(host: str) -> Night:
    while Night.objects.filter(code=(code := codes.new_code())).exists():
        pass
    return Night.objects.create(host=host, code=code)


def in_focus(night: Night) -> Scoreboard | None:
    """The newest contest, unless the host has gone back to play on in an older one."""
    contests = list(night.contests.open())
    for scoreboard in map(Scoreboard, contests):
        is_newest = all(other.created_at <= scoreboard.contest.created_at for other in contests)
        if is_newest or not scoreboard.finished:
            return scoreboard
    return None


def delete_past_retention(now: datetime) -> None:
    Contest.objects.past_retention(now).delete()
    Night.objects.filter(contests=None).delete()
