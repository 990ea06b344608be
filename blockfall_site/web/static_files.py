"""Serves static files through ServeStatic, ahead of Django, which would need a thread for each."""

from functools import cache
from pathlib import Path
from typing import Any, cast
from wsgiref.headers import Headers

from django.conf import settings
from servestatic import ServeStaticASGI

from blockfall_site.web import static_copy, static_urls
from blockfall_site.web.gateway import Application, Scope
from blockfall_site.web.proxies import warn_once

_PATHSEND = "http.response.pathsend"


def with_static_files(inner: Application) -> Application:
    lasting = f"{settings.STATIC_URL}{static_urls.fingerprint()}/"
    originals = _server(static_urls.folders(), lasting)
    copy = None if settings.DEVELOPMENT else static_copy.compressed_copy()

    async def from_disk(scope: Scope, receive: Any, send: Any) -> None:
        # The originals may change, so they are not offered the way into memory.
        await originals({**scope, "extensions": {}}, receive, send)

    compressed = _from_memory(_server([copy] if copy else [], lasting, fallback=from_disk))

    async def application(scope: Scope, receive: Any, send: Any) -> None:
        if not scope["path"].startswith(settings.STATIC_URL):
            await inner(scope, receive, send)
            return
        if not scope["path"].startswith(lasting):
            # A page that was open through an upgrade still asks under the fingerprint before it.
            scope = {**scope, "path": static_urls.without_fingerprint(scope["path"])}
        # A server of a later release that shares the data folder deletes this one's copy.
        if copy and copy.is_dir():
            await compressed(scope, receive, send)
            return
        # Not said at the start, where it would crowd out a refusal that has the same cause.
        if not settings.DEVELOPMENT:
            warn_once(
                f"Scripts are sent uncompressed: their cache in {settings.DATA_DIR} is gone or "
                "could not be written. Check that disk, and start the server again."
            )
        await originals(scope, receive, send)

    return application


def _server(folders: list[Path], lasting: str, fallback: Application | None = None) -> Application:
    """Serves the folders at their plain addresses, and under `lasting` to be kept for good."""
    files = ServeStaticASGI(
        fallback,
        # The last resort looks each file up when asked, so it costs a start nothing.
        autorefresh=fallback is None,
        # Without this release's fingerprint, a browser must ask each time or it could mix two.
        max_age=0,
        immutable_file_test=lambda _path, url: url.startswith(lasting),
        allow_all_origins=False,
        mimetypes={".webmanifest": "application/manifest+json"},
        add_headers_function=_add_headers,
    )
    for folder in folders:
        for prefix in (settings.STATIC_URL, lasting):
            files.add_files(folder, prefix)
    return cast("Application", files)


def _from_memory(files: Application) -> Application:
    """Serves `files` from a cache in memory, so they must never change.

    ServeStatic would start a thread to read each file, each time.
    """
    read = cache(lambda path: Path(path).read_bytes())

    async def application(scope: Scope, receive: Any, send: Any) -> None:
        async def send_contents(event: dict[str, Any]) -> None:
            if event["type"] == _PATHSEND:
                event = {"type": "http.response.body", "body": read(event["path"])}
            await send(event)

        await files({**scope, "extensions": {_PATHSEND: {}}}, receive, send_contents)

    return application


def _add_headers(headers: Headers, path: str, url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"
    # ServeStatic gives a file's plain and compressed forms one tag, which only a weak one may be.
    facts = Path(path).stat()
    headers["ETag"] = f'W/"{facts.st_mtime_ns:x}-{facts.st_size:x}"'
