"""Who is signed in, by the cookie of today's name or by the one that earlier releases set."""

from collections.abc import Mapping

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse

from games.models import User

# Django's default. Cookies ignore the port, so another site on this machine may be using it: it is
# only ever read.
_FORMER_COOKIE = "sessionid"


def key_in(cookies: Mapping[str, str]) -> str:
    return cookies.get(settings.SESSION_COOKIE_NAME) or cookies.get(_FORMER_COOKIE, "")


def user_with(key: str) -> User | AnonymousUser:
    """Unlike `request.user`, a key that has lapsed does not make the answer delete its cookie."""
    apart = HttpRequest()
    apart.session = SessionStore(key)
    return get_user(apart)


class SignInMiddleware(SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.session = SessionStore(key_in(request.COOKIES))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        by_former_name = settings.SESSION_COOKIE_NAME not in request.COOKIES
        # Nothing here may query: the answer may be that the database is away.
        if by_former_name and session.accessed and not session.is_empty():
            session.modified = True
        return super().process_response(request, response)
