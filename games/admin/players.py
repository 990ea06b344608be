from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from games.admin.read_only import ReadOnly, ReadOnlyInline
from games.admin.sessions import session_link
from games.models import PersonalBest, Player
from games.web.spreadsheets import csv_response


class BestInline(ReadOnlyInline, admin.TabularInline[PersonalBest, Player]):
    model = PersonalBest
    fields = ("game", "speed", "steady", "score", "set_in")
    readonly_fields = ("set_in",)

    def set_in(self, best: PersonalBest) -> str:
        return session_link(best.session_id)


@admin.register(Player)
class PlayerAdmin(ReadOnly, admin.ModelAdmin[Player]):
    list_display = ("__str__", "personal_bests", "created_at")
    list_filter = (("user", admin.EmptyFieldListFilter),)
    search_fields = ("user__username",)
    ordering = ("-created_at",)
    fields = ("user", "created_at", "all_sessions")
    inlines = (BestInline,)
    actions = ("export_csv",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).select_related("user").prefetch_related("bests")

    def personal_bests(self, player: Player) -> str:
        return format_html_join("", "<div>{}</div>", ((best,) for best in player.bests.all()))

    @admin.display(description="sessions")
    def all_sessions(self, player: Player) -> str:
        url = reverse("admin:games_gamesession_changelist", query={"player": player.pk})
        return format_html('<a href="{}">All of their sessions</a>', url)

    @admin.action(description="Export their bests as CSV", permissions=["view"])
    def export_csv(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse:
        rows = [
            (str(player), best.game, best.speed, best.steady, best.score)
            for player in players
            for best in player.bests.all()
        ]
        return csv_response("bests.csv", [("player", "game", "speed", "steady", "score"), *rows])
