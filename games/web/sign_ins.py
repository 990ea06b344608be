"""Who is signed in, and for how long."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY, get_user
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.signals import user_logged_in
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error as DatabaseError
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from games.models import User

_RENEWED_ON = "renewed_on"


def key_in(cookies: Mapping[str, str]) -> str:
    return cookies.get(settings.SESSION_COOKIE_NAME, "")


def user_with(key: str) -> User | AnonymousUser:
    """The user signed in with this key. Unlike `request.user`, it never deletes a stale cookie."""
    apart = HttpRequest()
    apart.session = SessionStore(key)
    return get_user(apart)


@receiver(user_logged_in)
def _note_renewal(request: HttpRequest, **kwargs: Any) -> None:
    request.session[_RENEWED_ON] = _today()


def _today() -> str:
    return timezone.localdate().isoformat()


class RenewalMiddleware(MiddlewareMixin):
    """Keeps a sign-in alive until somebody ends it, or it has gone unused for its whole age."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        if session.is_empty() and not session.modified:
            # Django deletes a cookie that it does not know. The clock may be wrong, though, or
            # the database that knows it may be about to be restored.
            request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        elif session.accessed and response.status_code == HTTPStatus.OK:
            _renew(request)
        return response


def _renew(request: HttpRequest) -> None:
    """Renews a sign-in once a day. SESSION_SAVE_EVERY_REQUEST would make each page a write."""
    session = request.session
    # By a clock that has gone back, renewing would bring its end nearer.
    if SESSION_KEY in session and session.get(_RENEWED_ON, "") < _today():
        _note_renewal(request)
        try:
            session.save()
        except (DatabaseError, UpdateError):
            # The page is good all the same, and the next one tries again.
            session.modified = False
