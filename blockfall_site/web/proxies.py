"""Names what a proxy is doing wrong, on the page and once in the log."""

import logging
from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from blockfall_site.web.hosts import is_own_origin

logger = logging.getLogger(__name__)


@lru_cache(maxsize=32)
def warn_once(message: str) -> None:
    logger.warning(message)


def note_foreign_socket() -> None:
    # Without the values, so that a stranger can neither write to the log nor fill it.
    warn_once(
        "A socket was refused because its Origin does not match its Host. If it was ours, "
        "have the proxy pass the Host header on, or set BLOCKFALL_PUBLIC_URL."
    )


@require_safe
def not_a_socket(request: HttpRequest) -> HttpResponse:
    """Answers a plain request for a socket's URL with the likely fault in the proxy.

    A socket ends up here if a proxy drops its headers. A page that cannot connect asks here why.
    """
    if "Sec-WebSocket-Key" in request.headers:
        warn_once(
            "A socket arrived as a plain request: the proxy must pass Upgrade and Connection."
        )
    origin = request.GET.get("origin")
    if origin and not is_own_origin(origin, request.get_host()):
        cause = _(
            "The server does not know this address as its own. Its proxy has to pass on the Host "
            "header, or BLOCKFALL_PUBLIC_URL has to be set to this address."
        )
    else:
        cause = _(
            "The server answers, but live connections do not get through. If it is behind a proxy, "
            "that has to pass on the Upgrade and Connection headers."
        )
    return HttpResponse(cause, "text/plain; charset=utf-8", status=426)
