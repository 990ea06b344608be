"""Closes the sockets of sign-ins that have ended without this server being told.

Without Redis, no message arrives from another server or a command such as `changepassword`.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.contrib.sessions.models import Session

from games.accounts.revocation import browser_topic
from games.live.hub import Hub
from games.models import User

INTERVAL_SECONDS = 3


class SignIn(NamedTuple):
    key: str
    user_id: int
    password_hash: str


_in_use: Counter[SignIn] = Counter()


@contextmanager
def watching(sign_in: SignIn) -> Iterator[None]:
    _in_use[sign_in] += 1
    try:
        yield
    finally:
        _in_use[sign_in] -= 1
        if not _in_use[sign_in]:
            del _in_use[sign_in]


async def close_lapsed(hub: Hub) -> None:
    """Closes the sockets whose sign-in has ended, in two queries however many there are."""
    if _in_use:
        for sign_in in await hub.query(_lapsed, set(_in_use)):
            hub.relay.publish(browser_topic(sign_in.key), {})


def _lapsed(sign_ins: Collection[SignIn]) -> set[SignIn]:
    users = User.objects.filter(is_active=True, pk__in={each.user_id for each in sign_ins})
    passwords = dict(users.values_list("pk", "password"))
    sessions = Session.objects.filter(pk__in={each.key for each in sign_ins})
    keys = set(sessions.values_list("pk", flat=True))
    return {
        each
        for each in sign_ins
        if each.key not in keys or passwords.get(each.user_id) != each.password_hash
    }
