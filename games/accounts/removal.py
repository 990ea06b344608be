"""Deleting an account: its sessions go with it, and what it did as staff stays."""

import asyncio
import secrets
from functools import partial
from typing import Any

from channels.db import database_sync_to_async
from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils import translation

from games.live.hub import Hub
from games.models import GameSession, Player, User
from games.models.players import DELETED_ACCOUNT

DELETIONS_TOPIC = "accounts.deleted"

_SESSIONS_AT_ONCE = 400
# SQLite has no queue for its write lock: a save that waits for it tries again now and then.
_REST_SECONDS = 0.02


@transaction.atomic
def delete_account(user: User) -> None:
    """Deletes an account. If it has many sessions, `finish_deleting` removes those later.

    Deleting them all in one transaction would hold up other players' saves.
    """
    player = Player.objects.select_for_update().filter(user=user).first()
    if player and player.sessions.count() > _SESSIONS_AT_ONCE:
        player.bests.all().delete()
        # A player has to have an account or a device, and no browser has this one.
        nobodys = {"user": None, "device": secrets.token_hex(16), "deleted": True}
        Player.objects.filter(pk=player.pk).update(**nobodys)
        transaction.on_commit(partial(Hub.announce, DELETIONS_TOPIC))
    user.delete()


async def finish_deleting() -> None:
    """Deletes the sessions of deleted accounts in batches. A restarted server carries on."""
    while await database_sync_to_async(_delete_some)():  # noqa: ASYNC110
        await asyncio.sleep(_REST_SECONDS)


def _delete_some() -> bool:
    """Deletes some of a deleted player's sessions, or lastly the player. False if none is left."""
    if not (player := Player.objects.filter(deleted=True).first()):
        return False
    if ids := list(player.sessions.values_list("pk", flat=True)[:_SESSIONS_AT_ONCE]):
        GameSession.objects.filter(pk__in=ids).only("pk").delete()
    else:
        player.delete()
    return True


@receiver(pre_delete, sender=User)
def _keep_their_reviews(instance: User, **kwargs: Any) -> None:
    """Moves the account's admin history to a placeholder user, since Django would delete it."""
    for entry in LogEntry.objects.filter(user=instance):
        unusable = {"is_active": False, "password": "!"}
        entry.user = User.objects.get_or_create(unusable, username=DELETED_ACCOUNT)[0]
        with translation.override(settings.LANGUAGE_CODE):
            entry.change_message = f"{entry.get_change_message()} (by {instance.username})"
        entry.save()


@receiver(pre_delete, sender=User)
def _take_their_name_out_of_the_history(instance: User, **kwargs: Any) -> None:
    users = ContentType.objects.get_for_model(User)
    about_them = LogEntry.objects.filter(content_type=users, object_id=instance.pk)
    about_them.update(object_repr=DELETED_ACCOUNT)
