"""The signed cookie by which guests and hosts are recognised.

A browser may leave its cookies off one request, and a server with another key may answer at this
address for a while. Either is taken for a first visit, whose new cookie overwrites the real one.
So a browser also gets a spare copy, under a name that no other id would be given, and the spare
wins over a cookie that has only just been made.
"""

import re
import secrets
from collections.abc import Mapping
from datetime import timedelta
from hashlib import sha256
from http import HTTPStatus

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

COOKIE = "blockfall_device"
LIFETIME = timedelta(days=400)
# One for each key that has answered at this address. Many more would overfill a request's head.
MOST_SPARES = 8

_SPARE = "blockfall_spare_"
# Holds a new id until the browser is next heard from, which shows whether it had one already.
_JUST_MADE = "blockfall_first_visit"
_SIGNED_ID = re.compile(r"[0-9a-f]{32}:[\w-]{43}", re.ASCII)


def _signer() -> signing.Signer:
    return signing.Signer(salt="blockfall.device")


def cookie_for(device: str) -> str:
    return _signer().sign(device)


def _unsigned(cookie: str) -> str | None:
    try:
        return _signer().unsign(cookie)
    except signing.BadSignature:
        return None


def _spares_in(cookies: Mapping[str, str]) -> dict[str, str]:
    return {name: cookie for name, cookie in cookies.items() if name.startswith(_SPARE)}


def device_in(cookies: Mapping[str, str]) -> str | None:
    device = _unsigned(cookies.get(COOKIE, ""))
    if device and device != cookies.get(_JUST_MADE):
        return device
    return next(filter(None, map(_unsigned, _spares_in(cookies).values())), device)


def device_of(request: HttpRequest) -> str:
    """The requesting device. One that is not known gets an id, which a page's answer sets."""
    return device_so_far(request) or request.META.setdefault(_JUST_MADE, secrets.token_hex(16))


def device_so_far(request: HttpRequest) -> str | None:
    """The requesting device, if it is known or `device_of` has given it an id."""
    return request.META.get(_JUST_MADE) or device_in(request.COOKIES)


def set_lasting_cookie(response: HttpResponseBase, name: str, value: str) -> None:
    """Sets a cookie for as long as browsers allow. An empty value deletes it."""
    response.set_cookie(
        name,
        value,
        max_age=LIFETIME if value else 0,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


class DeviceMiddleware(MiddlewareMixin):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if device := device_in(request.COOKIES):
            set_lasting_cookie(response, COOKIE, cookie_for(device))
            _keep_spares(request, response, device)
            if _JUST_MADE in request.COOKIES:
                set_lasting_cookie(response, _JUST_MADE, "")
        elif _may_begin_an_identity(request, response):
            set_lasting_cookie(response, COOKIE, cookie_for(device_of(request)))
            set_lasting_cookie(response, _JUST_MADE, device_of(request))
            _keep_spares(request, response, None)
        elif _is_unseen(request):
            # "Nothing here" has a form, whose new token would spoil those on every open page.
            response.cookies.pop(settings.CSRF_COOKIE_NAME, None)
        # Every page is one device's own, and Back must show it as it is now.
        add_never_cache_headers(response)
        return response


def _may_begin_an_identity(request: HttpRequest, response: HttpResponseBase) -> bool:
    """True for a page, and for a form that has acted for the new id."""
    if response.status_code >= HTTPStatus.BAD_REQUEST:
        return False
    if request.method in {"GET", "HEAD"}:
        return response.get("Content-Type", "").startswith("text/html")
    return _JUST_MADE in request.META


def _is_unseen(request: HttpRequest) -> bool:
    """True for what a browser fetches without showing it as a page, such as an icon."""
    wants_a_page = "text/html" in request.headers.get("Accept", "")
    return request.method in {"GET", "HEAD"} and not wants_a_page


def _keep_spares(request: HttpRequest, response: HttpResponseBase, device: str | None) -> None:
    """Renews this secret key's spare cookie, and keeps those of servers with other keys."""
    spares, sent = _spares_in(request.COOKIES), request.COOKIES.get(COOKIE, "")
    foreign = [name for name, cookie in spares.items() if not _unsigned(cookie)]
    wanted = [cookie_for(device)] if device else []
    if _SIGNED_ID.fullmatch(sent) and not _unsigned(sent):
        wanted.append(sent)
    renewed = {_SPARE + sha256(cookie.encode()).hexdigest()[:8]: cookie for cookie in wanted}
    for name in spares.keys() - foreign[-MOST_SPARES:] - renewed.keys():
        set_lasting_cookie(response, name, "")
    for name, cookie in renewed.items():
        set_lasting_cookie(response, name, cookie)
