"""Serves our scripts and style sheets without comments, and our pages too without indentation.

Those are a third of a play page's bytes. There is no build step in which to take them out, and the
minifiers for Python need a compiler. Lines keep their numbers, so errors still match the source.
"""

import re
from collections.abc import Awaitable, Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template import Origin
from django.template.loaders import filesystem
from django.utils.cache import get_conditional_response
from django.utils.decorators import async_only_middleware
from django.views.i18n import JavaScriptCatalog

_Handler = Callable[[HttpRequest], Awaitable[HttpResponse]]

_TYPES = {".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}
# Only what begins a line goes. That is safe while no string spans lines, which a test holds.
_LEADING = re.compile(r"^ *(?://.*|/\*[\s\S]*?\*/)?", re.MULTILINE)


def slim(source: str) -> str:
    return _LEADING.sub(lambda found: "\n" * found[0].count("\n"), source)


class TemplateLoader(filesystem.Loader):
    """It changes the template and not the page, so what a user typed keeps its spaces."""

    def get_contents(self, origin: Origin) -> str:
        return re.sub(r"(?m)^ +", "", super().get_contents(origin))


class SlimCatalog(JavaScriptCatalog):
    """Without Django's date and number formats, for which our scripts have `Intl`."""

    def render_to_response(self, context: dict[str, Any], **response_kwargs: Any) -> HttpResponse:
        response = super().render_to_response(context | {"formats": {}}, **response_kwargs)
        response.content = slim(response.text)
        return response


@cache
def _prepared(path: Path) -> tuple[bytes, dict[str, str]]:
    body = slim(path.read_text("utf-8")).encode()
    return body, {
        "Content-Type": _TYPES[path.suffix],
        "Content-Length": str(len(body)),
        "Cache-Control": f"max-age={settings.SERVESTATIC_MAX_AGE}, public",
        "ETag": f'"{sha256(body).hexdigest()[:16]}"',
    }


@async_only_middleware
def slim_static_middleware(get_response: _Handler) -> _Handler:
    files = {
        settings.STATIC_URL + path.relative_to(folder).as_posix(): _prepared(path)
        for folder in settings.STATICFILES_DIRS
        for path in folder.rglob("*")
        if path.suffix in _TYPES
    }

    async def middleware(request: HttpRequest) -> HttpResponse:
        if request.path not in files or request.method not in {"GET", "HEAD"}:
            return await get_response(request)
        body, headers = files[request.path]
        response = HttpResponse(body, headers=headers)
        return get_conditional_response(request, headers["ETag"], response=response) or response

    return middleware
