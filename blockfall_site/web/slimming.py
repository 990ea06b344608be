"""Serves our scripts and style sheets without comments or spare spaces, and pages unindented.

Those are a third of a play page's bytes. There is no build step in which to take them out, and the
minifiers for Python need a compiler. A script's lines keep their numbers, for the sake of errors.
The patterns suit our own files and no others: a test parses each before and after.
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
_COMMENT = r"(?://.*|/\*[\s\S]*?\*/)"
_STRING = r"""(?P<string>(?P<quote>["'`])(?:\\.|(?!(?P=quote)).)*(?P=quote))"""
_SIGN = r"[=,;:?&|*<>(){}]"
_SPARE_IN_SCRIPTS = re.compile(
    rf"^ *{_COMMENT}|{_STRING}|/\*\*.*?\*/ *|^ +|(?<={_SIGN}) +| +(?={_SIGN})", re.MULTILINE
)
_SPARE_IN_STYLES = re.compile(r"/\*.*?\*/\s*|(?<=[;{}])\s+|;?\s+(?=[{}])|(?<=:) ", re.DOTALL)


def slim_script(source: str) -> str:
    return _SPARE_IN_SCRIPTS.sub(
        lambda spare: spare["string"] or "\n" * spare[0].count("\n"), source
    )


def slim_styles(source: str) -> str:
    return re.sub(r"\n +", " ", _SPARE_IN_STYLES.sub("", source))


class TemplateLoader(filesystem.Loader):
    """It changes the template and not the page, so what a user typed keeps its spaces."""

    def get_contents(self, origin: Origin) -> str:
        return re.sub(r"(?m)^ +", "", super().get_contents(origin))


@cache
def _is_the_screens(message: str) -> bool:
    scripts = Path(settings.STATICFILES_DIRS[0]).glob("js/**/*.js")
    return {path.parent.name for path in scripts if message in _source(path)} == {"tv"}


@cache
def _source(path: Path) -> str:
    return path.read_text("utf-8")


class SlimCatalog(JavaScriptCatalog):
    """Without Django's date and number formats, for which our scripts have `Intl`."""

    def get_catalog(self) -> Any:
        """A third of the messages are the ranking screen's alone, and it asks for them."""
        catalog = super().get_catalog()
        if "screen" in self.request.GET:
            return catalog
        return {english: catalog[english] for english in catalog if not _is_the_screens(english)}

    def render_to_response(self, context: dict[str, Any], **response_kwargs: Any) -> HttpResponse:
        response = super().render_to_response(context | {"formats": {}}, **response_kwargs)
        # Django escapes each letter outside ASCII, which takes three times the bytes.
        plain = re.sub(
            r"\\u(00[a-f].|01..|201.)", lambda code: chr(int(code[1], 16)), response.text
        )
        response.content = re.sub(r"\n+", "\n", slim_script(plain))
        return response


@cache
def _prepared(path: Path) -> tuple[bytes, dict[str, str]]:
    slim = slim_script if path.suffix == ".js" else slim_styles
    body = slim(_source(path)).encode()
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
