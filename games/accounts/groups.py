"""Ready-made groups, so that nobody has to pick permissions one by one."""

from typing import Any

from django.apps import AppConfig
from django.contrib.auth.models import Group, Permission
from django.db import connections, transaction
from django.db.models.signals import post_migrate
from django.dispatch import receiver

VIEWERS = "Viewers: look, verify and export"
REVIEWERS = "Reviewers: also void, dismiss and reopen"

_LOOK = ["view_gamesession", "view_player", "view_contest"]
_PERMISSIONS = {VIEWERS: _LOOK, REVIEWERS: [*_LOOK, "change_gamesession", "change_contest"]}


@receiver(post_migrate)
def _create_groups(sender: AppConfig, using: str, **kwargs: Any) -> None:
    """Creates the groups that are missing. Existing ones keep any changes made to them."""
    tables = connections[using].introspection.table_names
    if sender.label != "auth" or Group._meta.db_table not in tables():
        return
    # The permissions are there by now, because their apps are listed before `auth`.
    for name, codenames in _PERMISSIONS.items():
        with transaction.atomic(using):
            group, created = Group.objects.using(using).get_or_create(name=name)
            if created:
                wanted = Permission.objects.using(using).filter(codename__in=codenames)
                group.permissions.set(wanted)
