"""Moving a device's guest rounds into an account. The device may be shared, so only on request."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef

from engine import Rules
from games.live import ownership
from games.live.hub import Hub
from games.models import GameSession, PersonalBest, Player, User
from games.models.sessions import GameSessionQuerySet, Mode
from games.play.damage import DamagedError
from games.play.log import EventLog
from games.play.phases import Reason


class Clash(NamedTuple):
    """Two unfinished sessions of one game and mode. That with more inputs stays."""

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
        taken = account.sessions.unfinished().filter(game=OuterRef("game"), mode=OuterRef("mode"))
        moving = guest.sessions.played().filter(held=False).exclude(Exists(taken), ended_at=None)
        _keep_the_earlier_first_tries(moving, account)
        speeds = set(moving.values_list("game", "speed", "steady"))
        moved = moving.update(player=account)
        for player in (guest, account):
            for speed in speeds:
                PersonalBest.objects.recompute(player.pk, Rules(*speed))
    _move_settings(device, user)
    return moved, settled


def clashes(device: str, user: User) -> list[Clash]:
    """Finds each pair of unfinished sessions of which moving would have to end one."""
    waiting = GameSession.objects.unfinished()
    found = []
    for guests in waiting.played().filter(player__device=device):
        if own := waiting.played().filter(player__user=user, **_place_of(guests)).first():
            pair = [_as_last_played(own), _as_last_played(guests)]
            found.append(Clash(*sorted(pair, key=lambda each: each.event_count, reverse=True)))
    return found


def tries_of_the_same_day(device: str, user: User | None) -> GameSessionQuerySet:
    """The first tries, the guest's and the account's, of the days on which both have one."""
    tries = GameSession.objects.filter(mode=Mode.DAILY)
    guests, own = tries.filter(player__device=device), tries.filter(player__user=user)
    return guests.filter(daily__in=own.values("daily")) | own.filter(
        daily__in=guests.values("daily")
    )


def _place_of(session: GameSession) -> dict[str, str]:
    """The fields in which no two of a player's unfinished sessions may agree."""
    return {"game": session.game, "mode": session.mode}


def _keep_the_earlier_first_tries(moving: GameSessionQuerySet, account: Player) -> None:
    """Where both have tried one day's round, the later try becomes practice."""
    own = account.sessions.filter(mode=Mode.DAILY)
    for guests in moving.filter(mode=Mode.DAILY, daily__in=own.values("daily")):
        later = max(guests, own.get(daily=guests.daily_id), key=lambda each: each.started_at)
        GameSession.objects.filter(pk=later.pk).update(mode=Mode.PRACTICE)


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
    """Gives the session with its latest figures: its row may be half a minute behind Redis."""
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
        ending = [*ending, *account.sessions.untouched().unfinished().filter(**_place_of(theirs))]
    # One of two tries at a day's round will be practice, which may have no room for it unfinished.
    twice = tries_of_the_same_day(guest.device or "", account.user).unfinished()
    for session in [*ending, *twice]:
        Hub.call(partial(ownership.end, session_id=session.pk, why=Reason.MOVED))
