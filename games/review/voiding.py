"""Voiding a session or taking it off a player's record, and undoing either."""

from django.db import transaction
from django.utils import timezone

from games.models import GameSession, PersonalBest, Player, Share
from games.models.sessions import void_changed, void_changing


@transaction.atomic
def set_voided(session: GameSession, *, voided: bool, reason: str) -> bool:
    """Voids or restores an ended session. False if it was in that state already.

    Raises ValidationError if its contest cannot take the change.
    """
    if session.player_id:
        Player.objects.lock(session.player_id)
    void_changing.send(GameSession, session=session)
    changed = (
        GameSession.objects.ended()
        .filter(pk=session.pk, voided_at__isnull=voided)
        .update(voided_at=timezone.now() if voided else None, void_reason=reason if voided else "")
    )
    if session.player_id:
        PersonalBest.objects.recompute(session.player_id, session.rules)
    if voided:
        Share.objects.filter(session=session).delete()
    if changed:
        void_changed.send(GameSession, session=session)
    return bool(changed)


@transaction.atomic
def set_excluded(player: Player, session: GameSession, *, excluded: bool) -> None:
    """Takes a session off its player's record at their request, or puts it back.

    This is separate from a void, which a player must not be able to undo.
    """
    Player.objects.lock(player.pk)
    row = player.sessions.filter(pk=session.pk, excluded_at__isnull=excluded)
    if row.update(excluded_at=timezone.now() if excluded else None):
        PersonalBest.objects.recompute(player.pk, session.rules)
        void_changed.send(GameSession, session=session)
