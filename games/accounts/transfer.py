"""Moving a device's guest rounds into an account. The device may be shared, so only on request."""

from functools import partial

from django.db import transaction

from engine import Rules
from games.live import ownership
from games.live.hub import Hub
from games.models import GameSession, PersonalBest, Player, User
from games.play.phases import Reason


def guest_session_count(device: str) -> int:
    return GameSession.objects.played().filter(player__device=device).count()


def move_guest_sessions(device: str, user: User) -> int:
    """Returns how many sessions moved."""
    guest = Player.objects.filter(device=device).first()
    if guest is None:
        return 0
    account = Player.objects.find_or_create(user, device)
    _stop_unfinished_sessions(guest, account)
    with transaction.atomic():
        for player_id in sorted([guest.pk, account.pk]):
            Player.objects.lock(player_id)
        # A session that some page has taken up again in the meantime stays where it is.
        taken = GameSession.objects.unfinished().filter(player=account).values_list("game")
        moving = (
            GameSession.objects.played()
            .filter(player=guest, held=False)
            .exclude(ended_at=None, game__in=[game for (game,) in taken])
        )
        speeds = set(moving.values_list("game", "speed", "steady"))
        moved = moving.update(player=account)
        for player in (guest, account):
            for speed in speeds:
                PersonalBest.objects.recompute(player.pk, Rules(*speed))
        account.speeds = guest.speeds | account.speeds
        account.preferences = guest.preferences | account.preferences
        account.save(update_fields=["speeds", "preferences"])
    return moved


def _stop_unfinished_sessions(guest: Player, account: Player) -> None:
    """Leave one unfinished session in each game, the newer, and take the guest's off its socket."""
    for theirs in GameSession.objects.unfinished().played().filter(player=guest):
        Hub.call(partial(ownership.set_aside, session_id=theirs.pk, why=Reason.TAKEN_OVER))
        ours = GameSession.objects.unfinished().filter(player=account, game=theirs.game).first()
        if ours:
            ours_goes = not ours.event_count or ours.started_at < theirs.started_at
            older = ours if ours_goes else theirs
            Hub.call(partial(ownership.end, session_id=older.pk, why=Reason.MOVED))
