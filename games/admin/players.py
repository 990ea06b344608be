from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.utils.html import format_html_join

from games.admin import search
from games.admin.read_only import ReadOnly
from games.models import Player
from games.web import csv_styles
from games.web.spreadsheets import long_csv_response

_ROWS_AT_ONCE = 200


@admin.register(Player)
class PlayerAdmin(ReadOnly, admin.ModelAdmin[Player]):
    list_display = ("__str__", "personal_bests", "created_at")
    list_filter = (("user", admin.EmptyFieldListFilter),)
    search_fields = ("user__username",)
    ordering = ("-created_at",)
    fields = ("created_at",)
    actions = ("export_csv",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        players = super().get_queryset(request).filter(deleted=False)
        return players.select_related("user").prefetch_related("bests")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        if search_term.strip():
            queryset &= search.players_called(search_term, exactly=False)
        return queryset, False

    def personal_bests(self, player: Player) -> str:
        return format_html_join("", "<div>{}</div>", ((best,) for best in player.bests.all()))

    @admin.action(description="Export their bests as CSV", permissions=["view"])
    def export_csv(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponseBase:
        rows = (
            (str(player), best.game, best.speed, best.steady, best.score)
            for player in players.iterator(_ROWS_AT_ONCE)
            for best in player.bests.all()
        )
        header = ("player", "game", "speed", "steady", "score")
        return long_csv_response("bests.csv", header, rows, csv_styles.for_a_spreadsheet(request))
