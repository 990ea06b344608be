"""Deleting an account: its sessions go with it, and what it did as staff stays."""

import time
from typing import Any

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from games.models import GameSession, User

# No form accepts a name like this, so it is nobody's.
FORMER_STAFF = "(a deleted account)"

_SESSIONS_AT_ONCE = 400
# SQLite has no queue for its write lock: a save that waits for it tries again now and then.
_REST_SECONDS = 0.02


def delete_account(user: User) -> None:
    """In many short transactions, so that others' saves go on. Cut short, it leaves the bests."""
    sessions = GameSession.objects.filter(player__user=user, ended_at__isnull=False, best=None)
    while ids := list(sessions.values_list("pk", flat=True)[:_SESSIONS_AT_ONCE]):
        GameSession.objects.filter(pk__in=ids).only("pk").delete()
        time.sleep(_REST_SECONDS)
    with transaction.atomic():
        user.delete()


@receiver(pre_delete, sender=User)
def _keep_their_reviews(instance: User, **kwargs: Any) -> None:
    """Django would delete the admin's history along with its author."""
    for entry in LogEntry.objects.filter(user=instance):
        unusable = {"is_active": False, "password": "!"}
        entry.user = User.objects.get_or_create(unusable, username=FORMER_STAFF)[0]
        entry.change_message = f"{entry.get_change_message()} (by {instance.username})"
        entry.save()
