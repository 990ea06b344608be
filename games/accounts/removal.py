"""Deleting an account: its sessions go with it, and what it did as staff stays."""

import time
from collections.abc import AsyncIterator, Iterable, Iterator
from typing import Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.http import HttpRequest, StreamingHttpResponse
from django.template.loader import render_to_string
from django.utils import translation

from games.models import GameSession, User

# No form accepts a name like this, so it is nobody's.
FORMER_STAFF = "(a deleted account)"

_SESSIONS_AT_ONCE = 400
# SQLite has no queue for its write lock: a save that waits for it tries again now and then.
_REST_SECONDS = 0.02


def _steps(user: User) -> Iterator[int]:
    """Many short transactions, so that others' saves go on. Cut short, it leaves the bests."""
    sessions = GameSession.objects.filter(player__user=user, ended_at__isnull=False, best=None)
    while ids := list(sessions.values_list("pk", flat=True)[:_SESSIONS_AT_ONCE]):
        GameSession.objects.filter(pk__in=ids).only("pk").delete()
        yield len(ids)
        time.sleep(_REST_SECONDS)
    user.delete()


def delete_account(user: User) -> None:
    for _ in _steps(user):
        pass


def sessions_if_many(users: Iterable[User]) -> int:
    """How many they have, or 0 if that is few enough to delete without showing progress."""
    count = GameSession.objects.filter(player__user__in=users).count()
    return count if count > _SESSIONS_AT_ONCE * 2 else 0


def delete_in_view(request: HttpRequest, user: User, then: str) -> StreamingHttpResponse | None:
    """For an account with many sessions: a page that shows them go, for as long as it is open."""
    if not (total := sessions_if_many([user])):
        return None
    page = render_to_string("accounts/deleting.html", {"total": total, "then": then}, request)
    start, _, end = page.partition("<!-- steps -->")

    async def content() -> AsyncIterator[str]:
        yield start
        steps, done = _steps(user), 0
        while count := await sync_to_async(lambda: next(steps, 0))():
            done += count
            yield f'<progress value="{done}" max="{total}" aria-labelledby="deleting"></progress>'
        yield end

    # Without the header, nginx would hold the page back until it was whole.
    return StreamingHttpResponse(content(), headers={"X-Accel-Buffering": "no"})


@receiver(pre_delete, sender=User)
def _keep_their_reviews(instance: User, **kwargs: Any) -> None:
    """Django would delete the admin's history along with its author."""
    for entry in LogEntry.objects.filter(user=instance):
        unusable = {"is_active": False, "password": "!"}
        entry.user = User.objects.get_or_create(unusable, username=FORMER_STAFF)[0]
        with translation.override(settings.LANGUAGE_CODE):
            entry.change_message = f"{entry.get_change_message()} (by {instance.username})"
        entry.save()
