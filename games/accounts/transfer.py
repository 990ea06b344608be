"""Moving a device's guest rounds into an account. The device may be shared, so only on request."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from django.db import transaction

from engine import Rules
from games.live import ownership
from games.live.hub import Hub
from games.models import GameSession, PersonalBest, Player, User
from games.play.damage import DamagedError
from games.play.log import EventLog
from games.play.phases import Reason


class Clash(NamedTuple):
    """Two unfinished sessions of one game. That with more inputs stays, or else the account's."""

    stays: GameSession
    ends: GameSession


def guest_session_count(device: str) -> int:
    return GameSession.objects.played().filter(player__device=device).count()


def has_settings(device: str) -> bool:
    return Player.objects.filter(device=device).exclude(speeds={}, preferences={}).exists()


def move_guest_sessions(device: str, user: User) -> tuple[int, list[Clash]]:
    """Moves a guest's sessions and settings. Gives how many moved, and which had to end."""
    guest = Player.objects.filter(device=device).first()
    if guest is None:
        return 0, []
    account = Player.objects.find_or_create(user, device)
    settled = clashes(device, user)
    _stop_unfinished_sessions(guest, account, [clash.ends for clash in settled])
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
    _move_settings(device, user)
    return moved, settled


def clashes(device: str, user: User) -> list[Clash]:
    """What moving would do in each game where both have a session that is not finished."""
    waiting = GameSession.objects.unfinished()
    found = []
    for guests in waiting.played().filter(player__device=device):
        if own := waiting.played().filter(player__user=user, game=guests.game).first():
            pair = [_as_last_played(own), _as_last_played(guests)]
            found.append(Clash(*sorted(pair, key=lambda each: each.event_count, reverse=True)))
    return found


@transaction.atomic
def _move_settings(device: str, user: User) -> None:
    """Moves the guest's settings and speeds, wherever the account has none of its own.

    The guest loses them, or the next person to sign up here would be given this one's.
    """
    if guest := Player.objects.filter(device=device).first():
        if account := Player.objects.lock(Player.objects.find_or_create(user, device).pk):
            account.speeds = guest.speeds | account.speeds
            account.preferences = guest.preferences | account.preferences
            account.save(update_fields=["speeds", "preferences"])
        Player.objects.filter(pk=guest.pk).update(speeds={}, preferences={})


def _as_last_played(session: GameSession) -> GameSession:
    """The row of a session in play may be half a minute behind Redis."""
    with suppress(DamagedError):
        copy = partial(ownership.newest_copy, session=session, state=session.saved())
        live = Hub.call(partial(copy, log=EventLog()))
        session.event_count, session.score = (
            max(session.event_count, len(live.log)),
            live.game.score,
        )
    return session


def _stop_unfinished_sessions(guest: Player, account: Player, ending: list[GameSession]) -> None:
    """Take the guest's off their sockets, and leave at most one of the two in each game."""
    for theirs in guest.sessions.unfinished().played():
        Hub.call(partial(ownership.set_aside, session_id=theirs.pk, why=Reason.TAKEN_OVER))
        ending = [*ending, *account.sessions.untouched().unfinished().filter(game=theirs.game)]
    for session in ending:
        Hub.call(partial(ownership.end, session_id=session.pk, why=Reason.MOVED))
