"""`/healthz`. It is middleware so that a probe needs no particular host name or scheme."""

from collections.abc import Awaitable, Callable

from asgiref.sync import sync_to_async
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils.decorators import async_only_middleware

from blockfall_site.database import problems
from games.models import GameSession

_Handler = Callable[[HttpRequest], Awaitable[HttpResponse]]


def _report() -> HttpResponse:
    # Redis is left out: games run without it.
    if problem := problems.disk_problem():
        return HttpResponse(
            f"the database cannot be written: {problem}\n", "text/plain", status=503
        )
    try:
        GameSession.objects.exists()
    except DatabaseError:
        return HttpResponse("the database is not answering\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


@async_only_middleware
def health_middleware(get_response: _Handler) -> _Handler:
    async def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == "/healthz":
            return await sync_to_async(_report)()
        return await get_response(request)

    return middleware
