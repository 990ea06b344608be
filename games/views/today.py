"""Today's round, and practice of any challenge."""

from contextlib import suppress
from datetime import date

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine.challenges import LONGEST_MS
from games.catalog import Entry
from games.challenges import CARDS
from games.models import DailyRound, GameSession
from games.models.sessions import Mode
from games.play.damage import DamagedError
from games.review import days
from games.review.advice import what_cost_most
from games.review.indexed_replay import IndexedReplay, indexed_replay_of
from games.views.boards import geometry
from games.views.play import solo_context
from games.web.devices import device_of
from games.web.links import shareable_url
from games.web.visitors import player_of

EARLIER_DAYS = 14
# A line to paste has one square for each such stretch of the round.
_STRETCH_MS = 6000
_SQUARES = {"rows": "🟩", "gap": "🟥", "piece": "🟨", "nothing": "⬛"}


@require_safe
@never_cache
def today(request: HttpRequest) -> HttpResponse:
    """Shows today's round, or with `?day=` the visitor's result of an earlier one."""
    player = player_of(request)
    current = days.round_to_play(player)
    tries = GameSession.objects.filter(mode=Mode.DAILY, player=player).order_by("-daily_id")
    asked_for = tries.ended().filter(daily=_day_in(request)).first()
    daily = (asked_for and asked_for.daily) or current
    first = tries.filter(daily=daily).first()
    context = {
        "daily": daily,
        "is_past": daily != current,
        "entry": daily.entry,
        "first": first,
        "earlier": tries.filter(daily__lt=current, voided_at=None).defer("state")[:EARLIER_DAYS],
        "cards": CARDS,
        "page": {"geometry": geometry(daily.entry)},
    }
    if request.user.is_authenticated and not first:
        guests = daily.sessions.filter(mode=Mode.DAILY, player__device=device_of(request))
        context["guests_try"] = guests.first()
    if first and first.ended_at:
        with suppress(DamagedError):
            context |= {"line": _line(request, daily, first), "advice": what_cost_most(first)}
    return render(request, "today.html", context)


def _day_in(request: HttpRequest) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(request.GET.get("day", ""))
    return None


def _line(request: HttpRequest, daily: DailyRound, first: GameSession) -> str:
    """Gives the result as a line to paste into a chat. It gives none of the pieces away."""
    return _("Blockfall, %(day)s. %(challenge)s: %(figure)s %(squares)s %(link)s") % {
        "day": date_format(daily.day, "MONTH_DAY_FORMAT"),
        "challenge": daily.card.title,
        "figure": first.score,
        "squares": _squares(indexed_replay_of(first)),
        "link": shareable_url(request, reverse("today"), lasting=True),
    }


def _squares(indexed: IndexedReplay) -> str:
    times = {
        "rows": [
            time
            for time, rows in zip(indexed.lock_times, indexed.rows_cleared, strict=True)
            if rows
        ],
        "gap": [gap.time for gap in indexed.gaps],
        "piece": indexed.lock_times,
    }
    squares = [_SQUARES["nothing"]] * (LONGEST_MS // _STRETCH_MS)
    for what in reversed(times):
        for time in times[what]:
            squares[min(time, LONGEST_MS - 1) // _STRETCH_MS] = _SQUARES[what]
    return "".join(squares)


@require_safe
@never_cache
def play_today(request: HttpRequest, day: str) -> HttpResponse:
    # The day is in the address, so that a tab left open cannot use up a later day's first try.
    daily = days.round_to_play(player_of(request))
    if day != str(daily):
        return redirect("today")
    card = daily.card
    context = solo_context(
        request, daily.entry, f"/ws/today/?day={day}", concealsPause=True, hidesStack=card.is_dark
    )
    context |= {"card": card, "time_limit": LONGEST_MS, "day": day}
    return render(request, "play/today.html", context)


@require_safe
def practice(request: HttpRequest, entry: Entry, challenge: str) -> HttpResponse:
    if not (card := CARDS.get(challenge)):
        raise Http404
    socket = f"/ws/practice/{entry.key}/{challenge}/"
    context = solo_context(request, entry, socket, hidesStack=card.is_dark)
    context |= {"card": card, "time_limit": LONGEST_MS}
    return render(request, "play/practice.html", context)
