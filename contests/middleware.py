import asyncio
import re
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.decorators import async_only_middleware
from django.utils.deprecation import MiddlewareMixin
from django.views.defaults import page_not_found

from contests.models import Club

_Handler = Callable[[HttpRequest], Awaitable[HttpResponse]]
_PAGE_OF_A_NIGHT = re.compile(r"/(?:join|tv)/(\w+)/(?:results/)?")


@async_only_middleware
def one_page_at_a_time(get_response: _Handler) -> _Handler:
    """Queues the pages that a whole room asks for at once. Each night has its own queue.

    With the GIL they would be done no sooner side by side, and every game would wait for each.
    """
    queues: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()

    async def middleware(request: HttpRequest) -> HttpResponse:
        # A form may wait for the night's row, and nobody else's page should wait with it.
        if request.method == "POST" or not (page := _PAGE_OF_A_NIGHT.fullmatch(request.path)):
            return await get_response(request)
        async with queues.setdefault((asyncio.get_running_loop(), page[1]), asyncio.Lock()):
            return await get_response(request)

    return middleware


class DeletedClubMiddleware(MiddlewareMixin):
    """Answers 404 for a club that was deleted between two of its page's queries."""

    # The middleware around this one then shares its thread, and is spared some thirty switches.
    async_capable = False

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        route = request.resolver_match.kwargs if request.resolver_match else {}
        which = {
            field: route[key]
            for key, field in [("club_id", "pk"), ("link", "link")]
            if key in route
        }
        is_gone = which and not Club.objects.filter(**which).exists()
        return page_not_found(request, Http404()) if is_gone else None
