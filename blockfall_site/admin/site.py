"""The admin site: its home page, Back up now, and plain errors for invalid list filters."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.views.main import ERROR_FLAG
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import DataError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path
from django.utils import timezone
from django.views.decorators.http import require_POST

from blockfall_site.admin import health, overview
from blockfall_site.backups import automatic, postgresql
from blockfall_site.database.sqlite import database_file
from games.web.visitors import is_superuser, may_see

# What Django's lists raise for a year 9999, an id of 30 digits and the like.
_NONSENSE = (DataError, OverflowError, ValidationError, ValueError)


class AdminSite(admin.AdminSite):
    site_header = site_title = "Blockfall admin"
    index_title = "Overview"
    # On a laptop it would push the lists' last columns off the screen.
    enable_nav_sidebar = False

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        """Adds `may_see` to every page's context, so that no page links to a forbidden one."""
        return super().each_context(request) | {"may_see": _visible_to(request)}

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        visible, context = _visible_to(request), extra_context or {}
        if visible["sessions"]:
            context |= overview.of_sessions()
        if visible["contests"]:
            context |= overview.of_contests()
        if is_superuser(request):
            findings = health.findings(timezone.now())
            context["findings"], context["can_back_up"] = findings, database_file()
            context["unhealthy"] = any(finding.remedy for finding in findings)
        return super().index(request, context)

    def get_urls(self) -> list[URLResolver | URLPattern]:
        back_up = self.admin_view(require_POST(_back_up))
        return [path("back-up/", back_up, name="back-up"), *super().get_urls()]

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        return super().admin_view(_explaining_nonsense(view), cacheable)


def _back_up(request: HttpRequest) -> HttpResponse:
    if not is_superuser(request):
        raise PermissionDenied
    if (database := database_file()) is None:
        return _refuse(request, postgresql.how_to_back_up(), "admin:index")
    try:
        file = automatic.back_up_on_request(database, timezone.now())
    except automatic.BackupError as error:
        return _refuse(request, f"No backup was made: {error}.", "admin:index")
    messages.success(request, f"Backed up to {file}")
    return redirect("admin:index")


def _visible_to(request: HttpRequest) -> dict[str, bool]:
    return {
        "sessions": may_see(request, "games", "gamesession"),
        "players": may_see(request, "games", "player"),
        "users": may_see(request, "games", "user"),
        "contests": may_see(request, "contests", "contest"),
    }


def _explaining_nonsense(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def explaining(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "\0" in request.path:
            return _refuse(request, "That address contains a NUL character.", "admin:index")
        match = request.resolver_match
        is_list = bool(match and (match.url_name or "").endswith("_changelist"))
        if not (is_list and (request.GET or request.POST)):
            return view(request, *args, **kwargs)
        if ERROR_FLAG in request.GET:
            return _refuse(request, "This list has no such page or filter.", request.path)
        if any("\0" in value for _, values in request.GET.lists() for value in values):
            return _refuse(request, "A search or filter cannot contain a NUL.", request.path)
        try:
            response = view(request, *args, **kwargs)
            # A list makes most of its queries as it is rendered.
            return response.render() if isinstance(response, TemplateResponse) else response
        except _NONSENSE as error:
            cause = " ".join(error.messages) if isinstance(error, ValidationError) else error
            return _refuse(
                request, f"That filter or selection is not valid: {cause!s:.200}", request.path
            )

    return explaining


def _refuse(request: HttpRequest, cause: str, where: str) -> HttpResponse:
    messages.error(request, cause)
    return redirect(where)
