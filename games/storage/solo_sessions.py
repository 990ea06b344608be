"""Finding and starting a player's solo session."""

from collections.abc import Callable
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from games.models import GameSession, Player
from games.models.sessions import Mode
from games.storage import database
from games.storage.solo_rounds import SoloRound


class UnfinishedSessionError(Exception):
    """Another page has a session going, which has to end before a new one starts."""

    def __init__(self, session: GameSession) -> None:
        self.session = session


def unfinished(player_id: int, solo_round: SoloRound) -> UUID | None:
    sessions = GameSession.objects.unfinished().filter(solo_round.sessions, player_id=player_id)
    return sessions.values_list("pk", flat=True).first()


def was_set_aside(session_id: UUID) -> bool:
    return GameSession.objects.set_aside().filter(pk=session_id).exists()


def leased(solo_round: SoloRound, lease: str) -> GameSession | None:
    return GameSession.objects.filter(solo_round.sessions, lease=lease).only("player_id").first()


@transaction.atomic
def start(
    player_id: int, solo_round: SoloRound, lease: str, check_wanted: Callable[[], None]
) -> GameSession:
    """Creates a session held by the caller. Raises UnfinishedSessionError if one is in the way."""
    player = Player.objects.lock(player_id)
    check_wanted()
    if player is None:
        raise Player.DoesNotExist
    terms = solo_round.terms_for(player)
    alike = solo_round.sessions | Q(mode=terms.mode, game=terms.rules.game)
    if other := player.sessions.unfinished().filter(alike).first():
        raise UnfinishedSessionError(other)
    player.sessions.untouched().filter(alike).delete()
    # The lease moves to the new session: a reconnect finds it even if the page never heard of it.
    GameSession.objects.filter(lease=lease).update(lease="")
    if terms.mode == Mode.SOLO:
        player.remember(terms.rules)
    return database.create(player=player, **terms._asdict(), lease=lease, held=True)
