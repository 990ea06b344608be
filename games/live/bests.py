"""Tells a player's open pages that another session has become their best."""

from functools import partial
from typing import Any

from django.db import transaction
from django.dispatch import receiver

from games.live.hub import Hub
from games.models import GameSession
from games.models.sessions import void_changed


def bests_topic(player_id: int) -> str:
    return f"bests.{player_id}"


@receiver(void_changed)
def _announce(session: GameSession, **kwargs: Any) -> None:
    if session.player_id:
        transaction.on_commit(partial(Hub.announce, bests_topic(session.player_id)))
