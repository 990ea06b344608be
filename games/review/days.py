"""A player and the days' rounds: which is theirs to play, and whose pieces they may see."""

from django.db.models import Q
from django.utils import timezone

from games.models import DailyRound, GameSession, Player
from games.models.days import STILL_UNDER_WAY
from games.models.sessions import Mode


def round_to_play(player: Player | None, lease: str | None = None) -> DailyRound:
    """The round that a player gets now.

    It is today's, unless the day has turned during their first try or on the page with `lease`.
    """
    lately = timezone.now() - STILL_UNDER_WAY
    under_way = Q(mode=Mode.DAILY, ended_at=None, saved_at__gt=lately)
    theirs = GameSession.objects.filter(Q(lease=lease) if lease else under_way, player=player)
    begun = player and DailyRound.objects.filter(sessions__in=theirs).order_by("day").last()
    return begun or DailyRound.objects.today()


def may_see_pieces(player: Player | None, session: GameSession) -> bool:
    """Whether a player may watch the session without a preview of their own first try."""
    if session.daily is None:
        return True
    tries = session.daily.sessions.filter(mode=Mode.DAILY, player=player)
    first = tries.defer("state").first() if player else None
    return first.ended_at is not None if first else not session.daily.is_today


def has_file(session: GameSession) -> bool:
    """Whether a player may have its replay file, which tells the seed."""
    return session.mode != Mode.DUEL and not (session.daily and session.daily.is_today)
