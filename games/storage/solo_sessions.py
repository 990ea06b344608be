"""Finding and starting a player's solo session."""

from collections.abc import Callable
from uuid import UUID

from django.db import transaction

from engine import Rules
from games.models import GameSession, Player
from games.models.sessions import Mode, new_seed
from games.storage import database


class UnfinishedSessionError(Exception):
    """Another page has a session going, which has to end before a new one starts."""

    def __init__(self, session_id: UUID) -> None:
        self.session_id = session_id


def unfinished(player_id: int, game: str) -> UUID | None:
    sessions = GameSession.objects.unfinished().filter(player_id=player_id, game=game)
    return sessions.values_list("pk", flat=True).first()


def was_set_aside(session_id: UUID) -> bool:
    return GameSession.objects.set_aside().filter(pk=session_id).exists()


def leased(game: str, lease: str) -> GameSession | None:
    sessions = GameSession.objects.filter(mode=Mode.SOLO, game=game, lease=lease)
    return sessions.only("player_id").first()


@transaction.atomic
def start(
    player_id: int, game: str, rules: Rules | None, lease: str, check_wanted: Callable[[], None]
) -> GameSession:
    """A new session, held by the caller, under `rules` or else at the remembered speed."""
    player = Player.objects.lock(player_id)
    check_wanted()
    if player is None:
        raise Player.DoesNotExist
    if other := unfinished(player_id, game):
        raise UnfinishedSessionError(other)
    GameSession.objects.untouched().filter(player=player, game=game).delete()
    # The lease moves to the new session: a reconnect finds it even if the page never heard of it.
    GameSession.objects.filter(lease=lease).update(lease="")
    rules = rules or player.remembered_rules(game)
    player.remember(rules)
    return database.create(rules, new_seed(), player, lease=lease, held=True)
