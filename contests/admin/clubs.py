from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse

from contests.clubs import records
from contests.clubs.history import History
from contests.models import Club
from games.admin.read_only import ReadOnly
from games.web.visitors import may_see


@admin.register(Club)
class ClubAdmin(ReadOnly, admin.ModelAdmin[Club]):
    """Shows clubs to staff, without the secret link, which only the owner may give out."""

    list_display = ("name", "owner", "night_count", "created_at")
    list_select_related = ("owner",)
    search_fields = ("name", "owner__username")
    ordering = ("-created_at",)
    fields = ("name", "owner_name", "created_at")
    view_on_site = False

    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return may_see(request, "contests", "contest")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        return super().get_queryset(request).annotate(night_count=Count("nights"))

    @admin.display(description="owner")
    def owner_name(self, club: Club) -> str:
        return club.owner.username

    @admin.display(description="nights", ordering="night_count")
    def night_count(self, club: Any) -> int:
        return int(club.night_count)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        history = History(context["original"])
        context |= {
            "title": "Review club",
            "tables": [(season, history.table(season)) for season in reversed(history.seasons)],
            "nights": history.nights[::-1],
            "records": records.records(history.club, history.directory),
        }
        return super().render_change_form(request, context, *args, **kwargs)
