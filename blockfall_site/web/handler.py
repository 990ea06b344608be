"""Django's ASGI handler, changed so that serving pages delays live games as little as possible."""

import asyncio
import re
from typing import Any
from weakref import WeakValueDictionary

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase

_PAGE_FOR_GUESTS = re.compile(r"/(?:join|tv)/(\w+)/(?:results/)?")


class PageHandler(ASGIHandler):
    def __init__(self) -> None:
        super().__init__()
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def load_middleware(self, is_async: bool = False) -> None:
        """Loads middleware to run in the view's thread, which saves some 30 thread switches."""
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Queues the pages that a whole room asks for at once. Each night has its own queue.

        With the GIL they would be done no sooner side by side, and every game would wait for each.
        """
        # A form may wait for the night's row, and nobody else's page should wait with it.
        if scope["method"] == "POST" or not (page := _PAGE_FOR_GUESTS.fullmatch(scope["path"])):
            return await super().__call__(scope, receive, send)
        async with self._queues.setdefault(page[1], asyncio.Lock()):
            return await super().__call__(scope, receive, send)
