"""`/healthz`. It is middleware so that a probe needs no particular host name or scheme."""

from collections.abc import Callable

from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse

from blockfall_site.database import problems
from games.models import GameSession

_Handler = Callable[[HttpRequest], HttpResponse]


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


def health_middleware(get_response: _Handler) -> _Handler:
    return lambda request: _report() if request.path == "/healthz" else get_response(request)
