from collections.abc import Callable
from functools import wraps
from typing import Any, Protocol
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from engine import rules_for
from games.catalog import Entry
from games.challenges import CARDS
from games.infrastructure.compact_json import encode
from games.models import GameSession
from games.models.sessions import GameSessionQuerySet
from games.play.damage import DamagedError
from games.review.demo import demo_frames
from games.review.progress import Summary, scores_by_piece
from games.review.reel import WINDOW_MS, reel_of
from games.review.verification import checked_replay
from games.views.boards import geometry
from games.web.permissions import may_see
from games.web.visitors import player_of


class Finder(Protocol):
    def __call__(
        self, request: HttpRequest, session_id: UUID, *, with_seed: bool, **route: Any
    ) -> GameSession:
        """The ended session, if this visitor may see it. Otherwise raises Http404."""


def own_session(request: HttpRequest, session_id: UUID) -> GameSession:
    staff = may_see(request, "games", "gamesession")
    sessions = GameSession.objects.visible() if staff else _own(request)
    return get_object_or_404(sessions.ended(), pk=session_id)


def _own(request: HttpRequest) -> GameSessionQuerySet:
    player = player_of(request)
    return player.sessions.all() if player else GameSession.objects.none()


def _explains_damage(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def explaining(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except DamagedError as error:
            return render(request, "errors/damaged.html", {"cause": error}, status=409)

    return explaining


def _json(data: object) -> HttpResponse:
    return HttpResponse(encode(data), "application/json")


@require_safe
@_explains_damage
def page(request: HttpRequest, session_id: UUID, find: Finder, **route: str) -> HttpResponse:
    session = find(request, session_id, with_seed=False, **route)
    reel = reel_of(session)
    data = {
        "geometry": geometry(session.entry),
        "framesUrl": "frames.json",
        "windowMs": WINDOW_MS,
        "duration": session.duration,
        "lockTimes": reel.lock_times,
    }
    context = {
        "session": session,
        "entry": session.entry,
        "page": data,
        "reel": reel,
        "summary": Summary.of(session),
        "is_own": session.player_id and session.player == player_of(request),
    }
    return render(request, "replay.html", context | route)


@require_safe
@_explains_damage
def summary(request: HttpRequest, session_id: UUID) -> HttpResponse:
    """Markup for the card at the end of a solo round."""
    session = get_object_or_404(_own(request).ended(), pk=session_id)
    return render(request, "parts/summary.html", {"summary": Summary.of(session)})


@require_safe
@_explains_damage
def best_scores(request: HttpRequest, session_id: UUID) -> HttpResponse:
    """The best that a solo round is up against, piece by piece."""
    best = get_object_or_404(_own(request), pk=session_id).others().best_first().first()
    return _json(scores_by_piece(best) if best else [])


@require_safe
@_explains_damage
def frames(request: HttpRequest, session_id: UUID, find: Finder, **route: str) -> HttpResponse:
    reel = reel_of(find(request, session_id, with_seed=False, **route))
    try:
        return _json(reel.frames(int(request.GET.get("window", "0"))))
    except (ValueError, IndexError):
        cause = f"window must be a whole number from 0 to {reel.last_window}."
        return HttpResponse(cause, "text/plain", status=400)


@require_safe
@_explains_damage
def download(request: HttpRequest, session_id: UUID, find: Finder, **route: str) -> HttpResponse:
    return _json(checked_replay(find(request, session_id, with_seed=True, **route)).to_dict())


@require_safe
def demo(request: HttpRequest, entry: Entry, challenge: str) -> HttpResponse:
    if challenge not in CARDS:
        raise Http404
    return _json(demo_frames(rules_for(entry.key, challenge=challenge)))
