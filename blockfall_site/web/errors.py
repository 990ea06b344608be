"""Error pages that name a cause."""

from http import HTTPStatus

from django.conf import settings
from django.contrib import auth
from django.core.exceptions import (
    RequestDataTooBig,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from blockfall_site.database import problems
from blockfall_site.web.proxies import warn_once
from games.web.links import own_origin

# These forms act for the device. Any other would act on whichever account is signed in by now.
_DEVICES_OWN = ("/contests/", "/take-over/")

_BAD_REQUESTS: dict[type[Exception], StrOrPromise] = {
    RequestDataTooBig: _("The form is over %(limit)d KiB."),
    TooManyFieldsSent: _("The form has too many fields."),
    TooManyFilesSent: _("No form here takes a file."),
}


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    cause = _BAD_REQUESTS.get(type(exception), _("The request is malformed."))
    cause %= {"limit": settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024}
    return HttpResponse(render_to_string("400.html", {"cause": cause}), status=400)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """The page for a failed CSRF check, mostly a tab left open while someone signed in or out."""
    origin = request.headers.get("Origin")
    foreign = origin not in {None, own_origin(request)}
    signs_out = request.path in {reverse("logout"), reverse("admin:logout")}
    if signs_out and origin == own_origin(request):
        # The origin shows that it came from our own page, and whoever pressed it wants nobody in.
        auth.logout(request)
        return redirect(settings.LOGOUT_REDIRECT_URL)
    if origin == "null":
        warn_once(
            "A form came with its origin hidden. Does a proxy send Referrer-Policy: no-referrer?"
        )
    elif foreign and origin == f"https://{request.get_host()}":
        warn_once(
            "A form came over HTTPS, which no trusted proxy confirmed. Add the proxy's address to "
            "BLOCKFALL_TRUSTED_PROXIES, and have it send X-Forwarded-Proto."
        )
    # Offering to send the fields again is safe only if they came from one of our own pages.
    fields = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name != "csrfmiddlewaretoken"
    ]
    context = {
        "foreign_origin": foreign and origin,
        "can_resend": origin == own_origin(request) and request.path.startswith(_DEVICES_OWN),
        "fields": fields,
        "fresh": _page_of_the_form(request),
    }
    return render(request, "errors/stale_form.html", context, status=403)


def _page_of_the_form(request: HttpRequest) -> str:
    page = request.headers.get("Referer", "")
    return page if page.startswith(f"{own_origin(request)}/") else request.path


class DatabaseAwayMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, OperationalError | InterfaceError):
            return None
        # Rendered without the request, whose user and messages live in that database.
        context = {"disk_problem": problems.disk_problem(exception)}
        page = render_to_string("errors/database_away.html", context)
        return HttpResponse(page, status=503, headers={"Retry-After": "5"})


class WrongMethodMiddleware(MiddlewareMixin):
    """Gives Django's empty 405 response a page, so that the browser does not show its own."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
            response.content = render_to_string("errors/wrong_method.html")
        return response
