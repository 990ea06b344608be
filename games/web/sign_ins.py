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
    """Unlike `request.user`, a key that has lapsed does not make the answer delete its cookie."""
    apart = HttpRequest()
    apart.session = SessionStore(key)
    return get_user(apart)


@receiver(user_logged_in)
def _note_renewal(request: HttpRequest, **kwargs: Any) -> None:
    request.session[_RENEWED_ON] = _today()


def _today() -> str:
    return timezone.localdate().isoformat()


class RenewalMiddleware(MiddlewareMixin):
    """Renews a sign-in once a day. SESSION_SAVE_EVERY_REQUEST would make each page a write."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        in_use = session.accessed and response.status_code == HTTPStatus.OK
        if in_use and SESSION_KEY in session and session.get(_RENEWED_ON) != _today():
            _note_renewal(request)
            try:
                session.save()
            except (DatabaseError, UpdateError):
                # The page is good all the same, and the next one tries again.
                session.modified = False
        return response
