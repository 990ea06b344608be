"""Compresses static files, which are the same for everyone.

Pages are left as they are. They hold codes and links beside names that guests have typed, and
a compressed page's length would tell an eavesdropper when the two match.
"""

from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.decorators import async_only_middleware


class _Unpadded(GZipMiddleware):
    # The padding is there to hide secrets, and these files have none.
    max_random_bytes = 0


@async_only_middleware
def gzip_static_middleware(
    get_response: Callable[[HttpRequest], Any],
) -> Callable[[HttpRequest], Awaitable[HttpResponseBase]]:
    gzip = _Unpadded(get_response).process_response

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        response = await get_response(request)
        is_static = request.method == "GET" and request.path.startswith(settings.STATIC_URL)
        if is_static and response.status_code == HTTPStatus.OK:
            # Django would compress each chunk of a stream apart, and browsers read only the first.
            whole = b"".join([chunk async for chunk in response])
            compressed = gzip(request, HttpResponse(whole, headers=response.headers))
            # Django has made it a weak one, which ServeStatic would not know again.
            compressed["ETag"] = response["ETag"]
            return compressed
        return response  # type: ignore[no-any-return]

    return middleware
