from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple, Protocol
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from engine import rules_for
from games.catalog import Entry
from games.challenges import CARDS
from games.infrastructure.compact_json import encode
from games.models import GameSession, Share
from games.models.sessions import GameSessionQuerySet
from games.play.damage import DamagedError
from games.review import days
from games.review.demo import demo_frames
from games.review.indexed_replay import WINDOW_MS, indexed_replay_of
from games.review.progress import Summary, scores_by_piece
from games.review.verification import checked_replay
from games.views.boards import geometry
from games.web.links import shareable_url
from games.web.visitors import may_see, player_of


class Recording(NamedTuple):
    """An ended session, as one visitor may see it."""

    session: GameSession
    name: str = ""
    """The name to show for its player."""
    is_private: bool = False
    """Whether the visitor is its player or staff, who also see how it compares with others."""
    may_be_played: bool = False
    """Whether it offers Beat this."""
    link: str = ""
    """The token of its shared link, if the visitor came by that link."""


class Finder(Protocol):
    def __call__(self, request: HttpRequest, *, with_seed: bool, **route: Any) -> Recording:
        """The recording that the route names. Raises Http404 unless this visitor may see it."""


class NotYetError(Exception):
    """The session has today's pieces, and this visitor has yet to play them."""


def own_recording(request: HttpRequest, session_id: UUID, *, with_seed: bool) -> Recording:
    staff = may_see(request, "games", "gamesession")
    sessions = GameSession.objects.visible() if staff else _own(request)
    session = get_object_or_404(sessions.ended(), pk=session_id)
    if with_seed and not (staff or days.has_file(session)):
        raise Http404
    return Recording(session, is_private=True)


def others_recording(
    request: HttpRequest, session: GameSession, name: str, link: str = ""
) -> Recording:
    """Another player's session as a recording. Raises NotYetError if it would spoil today's."""
    if not days.may_see_pieces(player_of(request), session):
        raise NotYetError
    return Recording(session, name, may_be_played=True, link=link)


def _own(request: HttpRequest) -> GameSessionQuerySet:
    player = player_of(request)
    return player.sessions.all() if player else GameSession.objects.none()


def explains_refusals(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def explaining(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except DamagedError as error:
            return render(request, "errors/damaged.html", {"cause": error}, status=409)
        except NotYetError:
            return render(request, "errors/not_yet.html", status=404)

    return explaining


def _json(data: object) -> HttpResponse:
    return HttpResponse(encode(data), "application/json")


@require_safe
@explains_refusals
def page(request: HttpRequest, find: Finder, **route: Any) -> HttpResponse:
    recording = find(request, with_seed=False, **route)
    session = recording.session
    indexed = indexed_replay_of(session)
    is_own = recording.is_private and session.player_id and session.player == player_of(request)
    context = {
        **recording._asdict(),
        "entry": session.entry,
        "page": {"geometry": geometry(session.entry), **frames_data(session), "gaps": indexed.gaps},
        "indexed": indexed,
        "summary": Summary.of(session, is_private=recording.is_private),
        "is_own": is_own,
        "has_file": recording.is_private and session.player_id and days.has_file(session),
        "shared_at": is_own and shared_at(request, session),
    }
    return render(request, "replay.html", context | {"route": route})


def frames_data(session: GameSession, at: str = "") -> dict[str, Any]:
    """The data for static/js/replay/frame-loader.js. `at` is the session's URL from the page."""
    return {
        "framesUrl": f"{at}frames.json",
        "windowMs": WINDOW_MS,
        "duration": session.duration,
        "lockTimes": indexed_replay_of(session).lock_times,
    }


def shared_at(request: HttpRequest, session: GameSession) -> str:
    share = Share.objects.filter(session=session).first()
    return shareable_url(request, share.get_absolute_url(), lasting=True) if share else ""


@require_safe
@explains_refusals
def summary(request: HttpRequest, session_id: UUID) -> HttpResponse:
    """Markup for the card at the end of a solo round."""
    session = get_object_or_404(_own(request).ended(), pk=session_id)
    return render(request, "parts/summary.html", {"summary": Summary.of(session)})


@require_safe
@explains_refusals
def best_scores(request: HttpRequest, session_id: UUID) -> HttpResponse:
    """The scores, piece by piece, of the personal best that a solo round is up against."""
    best = get_object_or_404(_own(request), pk=session_id).others().best_first().first()
    return _json(scores_by_piece(best) if best else [])


@require_safe
@explains_refusals
def frames(request: HttpRequest, find: Finder, **route: Any) -> HttpResponse:
    indexed = indexed_replay_of(find(request, with_seed=False, **route).session)
    try:
        return _json(indexed.frames(int(request.GET.get("window", "0"))))
    except (ValueError, IndexError):
        cause = f"window must be a whole number from 0 to {indexed.last_window}."
        return HttpResponse(cause, "text/plain", status=400)


@require_safe
@explains_refusals
def download(request: HttpRequest, find: Finder, **route: Any) -> HttpResponse:
    return _json(checked_replay(find(request, with_seed=True, **route).session).to_dict())


@require_safe
def demo(request: HttpRequest, entry: Entry, challenge: str) -> HttpResponse:
    if challenge not in CARDS:
        raise Http404
    return _json(demo_frames(rules_for(entry.key, challenge=challenge)))
