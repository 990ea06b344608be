"""The signed cookie by which guests and hosts are recognised."""

import secrets
from collections.abc import Mapping
from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

COOKIE = "blockfall_device"
LIFETIME = timedelta(days=400)


def _signer() -> signing.Signer:
    return signing.Signer(salt="blockfall.device")


def cookie_for(device: str) -> str:
    return _signer().sign(device)


def device_in(cookies: Mapping[str, str]) -> str | None:
    try:
        return _signer().unsign(cookies.get(COOKIE, ""))
    except signing.BadSignature:
        return None


def device_of(request: HttpRequest) -> str:
    """The requesting device. A new one gets the id that its response will set."""
    device = device_in(request.COOKIES)
    if device is None:
        device = secrets.token_hex(16)
        request.COOKIES[COOKIE] = cookie_for(device)
    return device


class DeviceMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Another site's form arrives without the cookie; a new one would erase the real one.
        if request.method in {"GET", "HEAD"} or device_in(request.COOKIES):
            response.set_cookie(
                COOKIE,
                cookie_for(device_of(request)),
                max_age=LIFETIME,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        # Every page is one device's own, and Back must show it as it is now.
        add_never_cache_headers(response)
        return response
