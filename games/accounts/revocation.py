"""Django's sign-out leaves a socket open and signed in. These signals close it."""

from functools import partial
from hashlib import sha256
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest

from games.live.hub import Hub
from games.live.relay import Message
from games.models import User


def account_topic(user_id: int) -> str:
    return f"account.{user_id}"


def applies_to(revocation: Message, session_key: str | None) -> bool:
    return revocation["browser"] in {None, _fingerprint(session_key)}


def _fingerprint(session_key: str | None) -> str:
    """The key itself is a credential, and stays out of Redis."""
    return sha256((session_key or "").encode()).hexdigest()


def _revoke(user: User, browser: str | None = None) -> None:
    transaction.on_commit(partial(Hub.announce, account_topic(user.pk), {"browser": browser}))


@receiver(user_logged_out)
def _signed_out(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user:
        _revoke(user, _fingerprint(request.session.session_key))


@receiver(post_save, sender=User)
def _changed(instance: User, created: bool, **kwargs: Any) -> None:
    # Django keeps a newly set password in `_password` until the save is complete.
    if not created and (getattr(instance, "_password", None) or not instance.is_active):
        _revoke(instance)


@receiver(post_delete, sender=User)
def _deleted(instance: User, **kwargs: Any) -> None:
    _revoke(instance)
