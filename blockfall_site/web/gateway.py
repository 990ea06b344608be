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


def client_address(peer: str, forwarded_for: str) -> str:
    """The nearest address that is not one of our proxies.

    Each proxy appends the address it heard from, so only entries from the right, up to the
    first stranger, are trustworthy. The client wrote the rest.
    """
    client = peer
    try:
        for hop in reversed(forwarded_for.split(",")):
            if not any(ip_address(client) in network for network in settings.TRUSTED_PROXIES):
                break
            client = str(ip_address(hop.strip()))
    except ValueError:
        pass
    return client


def behind_proxies(inner: Application) -> Application:
    async def application(scope: Scope, receive: object, send: object) -> None:
        scope = dict(scope)
        if settings.TRUSTED_PROXIES and scope.get("client"):
            forwarded_for = header(scope, b"x-forwarded-for")
            scope["client"] = (client_address(scope["client"][0], forwarded_for), 0)
        if settings.HTTPS and scope["type"] == "http":
            # The public URL already says how browsers arrive, so no header need be believed.
            scope["scheme"] = "https"
        await inner(scope, receive, send)

    return application


def answering_knocks(inner: Application) -> Application:
    """Each page that has lost its socket asks `HEAD /ws/`. Django would need a thread each."""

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
