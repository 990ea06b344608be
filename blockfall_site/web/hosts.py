"""Which host names this server answers to, and which origins may open a socket."""

import socket
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.http.request import split_domain_port
from django.utils.deprecation import MiddlewareMixin

from games.web.links import is_loopback, is_other_host

_HOME_SUFFIXES = (
    ".local",
    ".lan",
    ".home",
    ".home.arpa",
    ".internal",
    ".localdomain",
    ".localhost",
)


def is_known_host(host: str) -> bool:
    """True if the server answers to this host name.

    Refusing public names keeps a hostile site from pointing its own DNS at this server.
    """
    name, _ = split_domain_port(host)
    if not name:
        return False
    if is_other_host(host):
        return True
    if settings.PUBLIC_URL:
        # Loopback too: it is what a proxy sends unless it is told to pass the Host header on.
        return name.strip("[]") == urlsplit(settings.PUBLIC_URL).hostname or is_loopback(name)
    with suppress(ValueError):
        return bool(ip_address(name.strip("[]")))
    return "." not in name or name.endswith(_HOME_SUFFIXES) or name == socket.gethostname().lower()


def is_own_origin(origin: str, host: str) -> bool:
    """True if `origin` is this server's own, port included.

    Channels' own validator ignores the port, which would trust every app on this machine.
    """
    if not is_known_host(host):
        return False
    if settings.PUBLIC_URL and not (is_loopback(split_domain_port(host)[0]) or is_other_host(host)):
        return origin == settings.PUBLIC_URL
    host = host.lower()
    return origin.lower() in {settings.PUBLIC_URL, f"http://{host}", f"https://{host}"}


class KnownHostMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        host = request.META.get("HTTP_HOST") or request.META["SERVER_NAME"]
        if is_known_host(host):
            return None
        advice = (
            "Django takes no host name with an underscore, so open the server's IP address"
            if "_" in host
            else "To use that name as well, add it to BLOCKFALL_ALLOWED_HOSTS and restart. If "
            "every player comes by HTTPS, set BLOCKFALL_PUBLIC_URL to their address instead"
        )
        # Plain text: under this name, every link of a page would be refused too.
        return HttpResponseBadRequest(
            f"This server does not answer to {host!r}. {advice}.\n",
            content_type="text/plain; charset=utf-8",
            headers={"X-Content-Type-Options": "nosniff"},
        )
