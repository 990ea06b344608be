from typing import Any

from django.contrib import admin
from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from games.admin.read_only import ReadOnly
from games.admin.sessions import session_url
from games.models import Flag, GameSession
from games.web.visitors import may_see


class OpenFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("open", "Needs a look"), ("dismissed", "Dismissed")]

    def queryset(self, request: HttpRequest, flags: QuerySet[Flag]) -> QuerySet[Flag]:
        return flags.filter(dismissed_at__isnull=self.value() == "open") if self.value() else flags


@admin.register(Flag)
class FlagAdmin(ReadOnly, admin.ModelAdmin[Flag]):
    """A read-only list of flags. A flag is dismissed on its session's page, beside the evidence."""

    list_display = ("raised_at", "who", "finding", "reason", "state")
    list_display_links = None
    list_filter = (OpenFilter, "concern")
    fields = list_display

    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return may_see(request, "games", "gamesession")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Flag]:
        sessions = self._sessions.get_queryset(request).defer("state")
        shown = Exists(sessions.filter(pk=OuterRef("session")))
        flags = super().get_queryset(request).filter(shown)
        return flags.prefetch_related(Prefetch("session", sessions))

    @property
    def _sessions(self) -> Any:
        """The registered admin for sessions. That of `contests` also knows who played a turn."""
        return self.admin_site.get_model_admin(GameSession)

    @admin.display(description="player")
    def who(self, flag: Flag) -> str:
        return str(self._sessions.who(flag.session))

    @admin.display(ordering="dismissed_at")
    def state(self, flag: Flag) -> str:
        if flag.dismissed_at:
            return f"Dismissed by {flag.dismissed_by}: {flag.note}"
        return "Needs a look"

    @admin.display(ordering="concern")
    def finding(self, flag: Flag) -> str:
        url = session_url(flag.session_id)
        return format_html('<a href="{}">{}</a>', url, flag.get_concern_display())
