"""Closes open sockets when their sign-in ends or changes. Django would leave them signed in."""

from functools import partial
from hashlib import sha256
from typing import Any

from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest

from games.live.hub import Hub
from games.models import User
from games.web import sign_ins
from games.web.devices import device_in


def account_topic(user_id: int) -> str:
    return f"account.{user_id}"


def browser_topic(session_key: str) -> str:
    """The relay topic for one sign-in. Its key is a credential, so Redis sees only a hash."""
    return f"browser.{sha256(session_key.encode()).hexdigest()}"


def guest_topic(device: str) -> str:
    return f"guest.{sha256(device.encode()).hexdigest()}"


def _revoke(topic: str) -> None:
    transaction.on_commit(partial(Hub.announce, topic))


@receiver(user_logged_out)
def _signed_out(request: HttpRequest, **kwargs: Any) -> None:
    if key := request.session.session_key:
        _revoke(browser_topic(key))


@receiver(user_logged_in)
def _signed_in(request: HttpRequest, **kwargs: Any) -> None:
    """Closes the sockets of the browser's previous sign-in, and of its guest.

    Signing in over someone else ends their sign-in without sending `user_logged_out`.
    """
    key = sign_ins.key_in(request.COOKIES)
    if key and key != request.session.session_key:
        _revoke(browser_topic(key))
    if device := device_in(request.COOKIES):
        _revoke(guest_topic(device))


@receiver(post_save, sender=User)
def _changed(instance: User, created: bool, **kwargs: Any) -> None:
    if not created and (instance.has_new_password or not instance.is_active):
        _revoke(account_topic(instance.pk))


@receiver(post_delete, sender=User)
def _deleted(instance: User, **kwargs: Any) -> None:
    _revoke(account_topic(instance.pk))
