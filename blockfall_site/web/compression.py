"""Compresses every page and export that holds no secret link.

A compressed page's length tells an eavesdropper when text that they put on it matches a secret
beside it (BREACH). Django's random padding makes that slow. Pages with a link that gives access
are not compressed at all, and are known by their content, so a new one needs no marking.
"""

import re

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers

# The path and the token's pattern for each secret link: hosting, first admin, club, shared round.
SECRET_LINKS = {
    "/contests/host/": r"\w",
    "/accounts/setup/": r"\w",
    "/club/": "[0-9a-f]{32}",
    "/shared/": "[0-9a-f]{32}",
}
_SECRETS = [
    re.compile((start.replace("/", slash) + secret).encode())
    for start, secret in SECRET_LINKS.items()
    # Slashes are quoted where a link is a parameter of another, as in `?next=`.
    for slash in ("/", "%2F")
]
# Django looks only for the word, and would take `gzip;q=0` for a yes.
_REFUSES_GZIP = re.compile(r"\bgzip\s*;\s*q=0(\.0*)?\s*(,|$)", re.IGNORECASE)


class CompressionMiddleware(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # A stream cannot be searched first. Under ASGI, Django would also make a gzip member of
        # each chunk, and some clients stop reading after the first.
        if not isinstance(response, HttpResponse) or _holds_a_secret(request, response.content):
            return response
        if _REFUSES_GZIP.search(request.headers.get("Accept-Encoding", "")):
            patch_vary_headers(response, ["Accept-Encoding"])
            return response
        return super().process_response(request, response)


def _holds_a_secret(request: HttpRequest, content: bytes) -> bool:
    texts = (request.path.encode(), content)
    return any(secret.search(text) for secret in _SECRETS for text in texts)
