"""Links to a player's rounds, and the tickets with which a page plays against a recorded round."""

from datetime import timedelta

from django.core import signing
from django.db import transaction

from games.models import GameSession, Player, Share
from games.models.sessions import GameSessionQuerySet
from games.review import days

_TICKET_LASTS = timedelta(hours=12)


def shareable_sessions() -> GameSessionQuerySet:
    """The ended sessions that may be shown to others."""
    return GameSession.objects.visible().ended().filter(voided_at=None)


@transaction.atomic
def share(player: Player, session: GameSession, name: str) -> bool:
    """Gives the session a link, or its link another name. False if it has been voided."""
    Player.objects.lock(player.pk)
    if is_shareable := shareable_sessions().filter(pk=session.pk).exists():
        Share.objects.update_or_create({"name": name}, session=session)
    return is_shareable


def ticket_for(session: GameSession, link: str = "") -> str:
    """A signed ticket to play against a session, for someone who may watch it.

    If they came by a shared `link`, the ticket stops working when the link does.
    """
    return signing.dumps({"share__link": link} if link else {"pk": str(session.pk)}, salt="duel")


def rival_for(ticket: str, player: Player) -> GameSession | None:
    try:
        which = signing.loads(ticket, salt="duel", max_age=_TICKET_LASTS)
    except signing.BadSignature:
        return None
    rival = shareable_sessions().select_related("daily").filter(**which).first()
    return rival if rival and days.may_see_pieces(player, rival) else None
