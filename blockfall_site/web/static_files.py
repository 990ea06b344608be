"""Serves static files, compressed, ahead of Django, which would need a thread for each.

Pages are not compressed here. Some hold secret links beside names that guests have typed, and a
compressed page's length would tell an eavesdropper when the two match. The play pages have none,
and compress themselves.
"""

from functools import lru_cache, partial
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.utils.text import compress_string
from servestatic import ServeStaticASGI

from blockfall_site.web import static_urls
from blockfall_site.web.gateway import Application, Scope, header

_HEADERS = {"Vary": "Accept-Encoding", "X-Content-Type-Options": "nosniff"}
_KEEP = {b"cache-control": b"max-age=31536000, public, immutable"}
# Compressing the typeface for each phone would hold up every game for a screen frame.
_compress = lru_cache(maxsize=256)(compress_string)


def with_static_files(inner: Application) -> Application:
    files: Any = ServeStaticASGI(
        None,
        autorefresh=settings.DEVELOPMENT,
        # Without this release's fingerprint, a browser must ask each time or it could mix two.
        max_age=0,
        allow_all_origins=False,
        mimetypes={".webmanifest": "application/manifest+json"},
        add_headers_function=_add_headers,
    )
    for folder in static_urls.folders():
        files.add_files(folder, settings.STATIC_URL)
    ours = static_urls.fingerprint()

    async def application(scope: Scope, receive: Any, send: Any) -> None:
        if not scope["path"].startswith(settings.STATIC_URL):
            await inner(scope, receive, send)
            return
        # A page that was open through an upgrade still asks under the fingerprint before it.
        path, fingerprint = static_urls.split_fingerprint(scope["path"])
        scope = {**scope, "path": path}
        if fingerprint == ours:
            send = partial(_send_for_keeping, send)
        if scope["method"] == "GET" and "gzip" in header(scope, b"accept-encoding"):
            await _compressed(files, scope, receive, send)
        else:
            await files(scope, receive, send)

    return application


async def _send_for_keeping(send: Any, event: dict[str, Any]) -> None:
    if event.get("status") in {HTTPStatus.OK, HTTPStatus.NOT_MODIFIED}:
        event["headers"] = [*(dict(event["headers"]) | _KEEP).items()]
    await send(event)


def _add_headers(headers: Any, path: str, url: str) -> None:
    for name, value in _HEADERS.items():
        headers[name] = value


async def _compressed(files: Application, scope: Scope, receive: Any, send: Any) -> None:
    events: list[dict[str, Any]] = []

    async def keep(event: dict[str, Any]) -> None:
        events.append(event)

    await files(scope, receive, keep)
    start, body = events[0], b"".join(event["body"] for event in events[1:])
    if start["status"] == HTTPStatus.OK:
        body = _compress(body)
        changes = {b"content-encoding": b"gzip", b"content-length": b"%d" % len(body)}
        start["headers"] = [*(dict(start["headers"]) | changes).items()]
    await send(start)
    await send({"type": "http.response.body", "body": body})
