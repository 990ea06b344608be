from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from engine import rules_for
from games.catalog import Entry
from games.models import Player
from games.views.boards import play_context
from games.web import limits, preferences, sign_ins
from games.web.devices import device_of
from games.web.visitors import player_of


def _whose(request: HttpRequest) -> str:
    return str(request.user.pk or "guest")


def solo_context(request: HttpRequest, entry: Entry, socket: str, **extras: Any) -> dict[str, Any]:
    """The template context for any page on which a player plays alone."""
    context = play_context(
        entry,
        socket,
        preferences.preferences_of(player_of(request)),
        preferencesUrl=reverse("preferences", query={"for": _whose(request)}),
        account=request.user.pk,
        **extras,
    )
    return context | {"language_url": reverse("language", query={"next": request.path})}


@require_safe
def play(request: HttpRequest, entry: Entry) -> HttpResponse:
    lesson = "asked" if "lesson" in request.GET else None
    context = solo_context(request, entry, f"/ws/play/{entry.key}/", lesson=lesson)
    player = player_of(request)
    context["shows_best"] = True
    context["is_new_here"] = not (lesson or (player and player.sessions.played().exists()))
    return render(request, "play/solo.html", context)


@require_safe
def whose(request: HttpRequest) -> HttpResponse:
    """Says who is signed in now, for a play page whose socket was closed by a sign-in or out."""
    # It may be asking with the very cookie that a new password is replacing.
    key = sign_ins.key_in(request.COOKIES)
    user = sign_ins.user_with(key)
    # Signing out deletes the cookie, so one that is left was revoked from somewhere else.
    revoked = bool(key) and user.is_anonymous
    return JsonResponse({"account": user.pk, "name": user.get_username(), "revoked": revoked})


@require_safe
def how_to_play(request: HttpRequest, entry: Entry) -> HttpResponse:
    rules = rules_for(entry.key)
    context = {
        "entry": entry,
        "scoring": [
            {"rows": rows, "points": rules.points(rows, 1, 1), "combo": rules.points(rows, 2, 1)}
            for rows in range(1, 5)
        ],
    }
    return render(request, f"help/{entry.key}.html", context)


@require_POST
def save_preferences(request: HttpRequest) -> HttpResponse:
    # A change may have waited for the server while someone else signed in.
    if request.GET.get("for") not in {None, _whose(request)}:
        return HttpResponse("These are someone else's preferences.", "text/plain", status=409)
    try:
        changes = preferences.changes_in(request)
    except ValueError as error:
        return HttpResponse(str(error), "text/plain", status=400)
    if player_of(request) is None and not limits.NEW_SESSIONS.spend(limits.address_of(request)):
        return HttpResponse(limits.NEW_SESSIONS.refusal, "text/plain", status=429)
    with transaction.atomic():
        player_id = Player.objects.find_or_create(request.user, device_of(request)).pk
        if player := Player.objects.lock(player_id):
            player.preferences = preferences.changed(player.preferences, changes)
            player.save(update_fields=["preferences"])
    return HttpResponse(status=204)
