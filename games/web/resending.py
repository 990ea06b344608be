"""Makes every form safe to send twice: the second gets the first one's answer and does nothing.

A browser drops its first request when the button is tapped again, cookies and all, so the second
has to bring those too. Only redirects are kept, because a refusal has changed nothing.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import TypeAlias

from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.decorators import async_only_middleware

from games.models import SentForm
from games.web.devices import device_in

# `{% csrf_token %}` adds this field, with a new value each time. Programs need not send it.
FIELD = "form_id"
KEPT_FOR = timedelta(minutes=10)
# After this long with no answer, the server that had the first one is taken to have died.
PATIENCE = timedelta(seconds=15)
_POLL_SECONDS = 0.05

_Handler: TypeAlias = Callable[[HttpRequest], Awaitable[HttpResponse]]


def _key(request: HttpRequest) -> str | None:
    device = device_in(request.COOKIES) if request.method == "POST" else None
    if device is None or FIELD not in request.POST:
        return None
    sent = repr((device, request.get_full_path(), sorted(request.POST.lists())))
    return salted_hmac("blockfall.sent-form", sent, algorithm="sha256").hexdigest()


async def _earlier_answer(key: str) -> HttpResponse | None:
    """None means that this request is the one to deal with the form."""
    while True:
        form, first = await SentForm.objects.aget_or_create(key=key)
        if first:
            return None
        if form.location:
            response = HttpResponseRedirect(form.location)
            for cookie in form.cookies:
                response.cookies.load(cookie)
            return response
        if timezone.now() - form.sent_at > PATIENCE:
            await SentForm.objects.filter(key=key, sent_at=form.sent_at, location="").adelete()
        await asyncio.sleep(_POLL_SECONDS)


async def _keep(key: str, response: HttpResponse) -> None:
    form = SentForm.objects.filter(key=key)
    if isinstance(response, HttpResponseRedirect):
        cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        await form.aupdate(location=response.url, cookies=cookies)
    else:
        await form.adelete()


@async_only_middleware
def resending_middleware(get_response: _Handler) -> _Handler:
    """It goes outside the session and CSRF middleware, whose cookies are part of the answer."""

    async def answer_once(request: HttpRequest, key: str) -> HttpResponse:
        # With the database away, the view will fail too, and has a page that says so.
        with suppress(DatabaseError):
            if earlier := await _earlier_answer(key):
                return earlier
        response = await get_response(request)
        with suppress(DatabaseError):
            await _keep(key, response)
        return response

    async def middleware(request: HttpRequest) -> HttpResponse:
        if (key := _key(request)) is None:
            return await get_response(request)
        answer = asyncio.create_task(answer_once(request, key))
        try:
            return await asyncio.shield(answer)
        except asyncio.CancelledError:
            # Django cancels a request that its browser has dropped, and the second one awaits this.
            await answer
            raise

    return middleware


def forget_old_forms(now: datetime) -> None:
    SentForm.objects.filter(sent_at__lt=now - KEPT_FOR).delete()
