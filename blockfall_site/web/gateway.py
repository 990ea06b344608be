"""ASGI middleware that settles who is calling before Django or a consumer sees the request."""

from collections.abc import Awaitable, Callable
from ipaddress import ip_address
from typing import Any, TypeAlias

from django.conf import settings

from blockfall_site.web.hosts import is_own_origin
from blockfall_site.web.proxies import note_foreign_socket

Scope: TypeAlias = dict[str, Any]
Application: TypeAlias = Callable[[Any, Any, Any], Awaitable[None]]


def header(scope: Scope, name: bytes) -> str:
    return ",".join(value.decode("latin-1") for key, value in scope["headers"] if key == name)


def is_our_proxy(address: str) -> bool:
    try:
        return any(ip_address(address) in network for network in settings.TRUSTED_PROXIES)
    except ValueError:
        return False


def client_address(peer: str, forwarded_for: str) -> str:
    """The nearest address that is not one of our proxies.

    Each proxy appends the address it heard from, so only entries from the right, up to the
    first stranger, are trustworthy. The client wrote the rest.
    """
    client = peer
    try:
        for hop in reversed(forwarded_for.split(",")):
            if not is_our_proxy(client):
                break
            client = str(ip_address(hop.strip()))
    except ValueError:
        pass
    return client


def behind_proxies(inner: Application) -> Application:
    async def application(scope: Scope, receive: object, send: object) -> None:
        scope = dict(scope)
        # A public URL says how every browser arrives. Without one, only some may come by a tunnel.
        by_https = settings.HTTPS
        if scope.get("client") and is_our_proxy(peer := scope["client"][0]):
            scope["client"] = (client_address(peer, header(scope, b"x-forwarded-for")), 0)
            # Of several proxies, the first is the one that the browser spoke to.
            by_https |= header(scope, b"x-forwarded-proto").partition(",")[0] == "https"
        if by_https and scope["type"] == "http":
            scope["scheme"] = "https"
        await inner(scope, receive, send)

    return application


def answering_socket_probes(inner: Application) -> Application:
    """Answers `HEAD /ws/`, with which a page that has lost its socket checks for the server.

    It bypasses Django, which would need a thread for each request.
    """

    async def application(
        scope: Scope, receive: object, send: Callable[[object], Awaitable[None]]
    ) -> None:
        if (scope["method"], scope["path"]) != ("HEAD", "/ws/"):
            return await inner(scope, receive, send)
        await send({"type": "http.response.start", "status": 204})
        return await send({"type": "http.response.body"})

    return application


def own_origin_only(inner: Application) -> Application:
    async def application(
        scope: Scope,
        receive: Callable[[], Awaitable[object]],
        send: Callable[[object], Awaitable[None]],
    ) -> None:
        if is_own_origin(header(scope, b"origin"), header(scope, b"host")):
            await inner(scope, receive, send)
        else:
            note_foreign_socket()
            await receive()
            await send({"type": "websocket.close"})

    return application
