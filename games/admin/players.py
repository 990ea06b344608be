from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.template.defaultfilters import pluralize
from django.urls import URLPattern, path
from django.utils.html import format_html_join
from django.views.decorators.http import require_POST

from games.accounts import transfer
from games.admin import search
from games.admin.read_only import ReadOnly
from games.models import Player, User
from games.models.users import name_key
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

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.give_view))
        return [path("<int:pk>/give/", view, name="player-give"), *super().get_urls()]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["may_give"] = self._may_give(request) and not context["original"].user_id
        return super().render_change_form(request, context, *args, **kwargs)

    def give_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        """Moves a guest's rounds into an account, for someone whose cookie is out of reach."""
        if not self._may_give(request):
            raise PermissionDenied
        guest = get_object_or_404(self.get_queryset(request), pk=pk, user=None)
        try:
            user = _account_called(request.POST.get("username", ""))
        except ValidationError as refusal:
            messages.error(request, f"Nothing changed. {refusal.messages[0]}")
            return redirect("admin:games_player_change", pk)
        moved, _ = transfer.move_guest_sessions(guest.device or "", user)
        done = f"Gave {moved} round{pluralize(moved)} of {guest} to {user}."
        self.log_change(request, user.player, done)
        messages.success(request, done)
        return redirect("admin:games_player_change", user.player.pk)

    def _may_give(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.change_gamesession")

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


def _account_called(typed: str) -> User:
    name = forms.CharField(max_length=150, error_messages={"required": "Name an account."})
    found = User.objects.filter(username_key=name_key(name.clean(typed)), is_active=True).first()
    if found is None:
        raise ValidationError(f"No active account is called “{typed}”. Have them sign up first.")
    return found
