"""Serves static files through ServeStatic, ahead of Django, which would need a thread for each."""

from pathlib import Path
from typing import Any, cast
from wsgiref.headers import Headers

from django.conf import settings
from servestatic import ServeStaticASGI

from blockfall_site.web import static_copy, static_urls
from blockfall_site.web.gateway import Application, Scope


def with_static_files(inner: Application) -> Application:
    lasting = f"{settings.STATIC_URL}{static_urls.fingerprint()}/"
    originals = _server(static_urls.folders(), lasting)
    copy = None if settings.DEVELOPMENT else static_copy.compressed_copy()
    compressed = _server([copy] if copy else [], lasting, fallback=originals)

    async def application(scope: Scope, receive: Any, send: Any) -> None:
        if not scope["path"].startswith(settings.STATIC_URL):
            await inner(scope, receive, send)
            return
        if not scope["path"].startswith(lasting):
            # A page that was open through an upgrade still asks under the fingerprint before it.
            scope = {**scope, "path": static_urls.without_fingerprint(scope["path"])}
        # A server of a later release that shares the data folder deletes this one's copy.
        files = compressed if copy and copy.is_dir() else originals
        await files(scope, receive, send)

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


def _add_headers(headers: Headers, path: str, url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"
    # ServeStatic gives a file's plain and compressed forms one tag, which only a weak one may be.
    facts = Path(path).stat()
    headers["ETag"] = f'W/"{facts.st_mtime_ns:x}-{facts.st_size:x}"'
